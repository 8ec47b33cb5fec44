// Guesses, made before any move is tried, that a node is too bad or too good to search in full.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// For nodes that are off the principal variation and not in check.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::PruneNode(const Node& node) {
  if (IsDecisive(node.beta) || IsDecisive(node.estimate)) return std::nullopt;
  if (const auto score = Razoring(node)) return score;
  if (const auto score = ReverseFutilityPruning(node)) return score;
  if (const auto score = NullMovePruning(node)) return score;
  if (const auto score = MultiProbCut(node)) return score;
  return ProbCut(node);
}

template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::Razoring(const Node& node) {
  const Score margin = tuning_.razor_margin * node.depth;
  if (node.depth > tuning_.razor_depth || node.estimate + margin >= node.alpha) return std::nullopt;
  const Score score = Qsearch<false>(node.alpha, node.beta, 0);
  if (score <= node.alpha || node.depth == 1) return score;
  return std::nullopt;
}

template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::ReverseFutilityPruning(const Node& node) const {
  const Score margin = tuning_.rfp_margin * (2 * node.depth - node.improving) / 2;
  if (node.depth > tuning_.rfp_depth || node.estimate - margin < node.beta) return std::nullopt;
  return (node.estimate + node.beta) / 2;
}

template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::NullMovePruning([[maybe_unused]] const Node& node) {
  if constexpr (HasNullMove<K>) {
    if (tuning_.nmp_reduction == 0 || node.estimate < node.beta || frame_[-1].null_move ||
        !knowledge_.MayPlayNullMove(state())) {
      return std::nullopt;
    }
    if (const Score lead = tuning_.nmp_margin; lead > 0) {
      const bool leads = frame_->evaluation >= node.beta + lead * (16 - node.depth) / 16;
      if (!node.cut_node || !leads) return std::nullopt;
    }
    const int reduction = tuning_.nmp_reduction + node.depth / 3 +
                          std::min((node.estimate - node.beta) / tuning_.nmp_eval_divisor, 3);
    frame_->slot = History<kSlots>::kNoSlot;
    frame_->quiet = false;
    frame_->null_move = true;
    const auto before = stack_.PlayNullMove();
    table_.Prefetch(state().Key() ^ key_salt_);
    Descend();
    const Score score = SearchChild<false>(node.alpha, node.beta, node.depth - reduction, false);
    Ascend();
    stack_.UndoNullMove(before);
    // A null move is not legal, so it proves no win.
    if (score >= node.beta) return IsWin(score) ? node.beta : score;
  }
  return std::nullopt;
}

// ProbCut (Buro, 1995), over the forcing moves.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::ProbCut([[maybe_unused]] const Node& node) {
  if constexpr (HasForcingMoves<K>) {
    if (tuning_.probcut_margin == 0) return std::nullopt;
    constexpr int kReduction = 4;
    const Score bar = node.beta + tuning_.probcut_margin;
    const bool known_to_fail = node.entry.depth > node.depth - kReduction && node.entry.score < bar;
    if (node.depth <= kReduction || known_to_fail || IsDecisive(bar)) return std::nullopt;
    Picker picker(knowledge_, state(), node.entry.move, 0);
    for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
      if (FailsSee(move, bar - frame_->evaluation)) continue;
      Play(Describe(node, move));
      Score score = QsearchChild<false>(bar - 1, bar, 1);
      if (score >= bar) score = SearchChild<false>(bar - 1, bar, node.depth - kReduction, false);
      Undo(move);
      if (stopped_) return 0;
      if (score >= bar) return IsWin(score) ? score : score - tuning_.probcut_margin;
    }
  }
  return std::nullopt;
}

// Multi-ProbCut (Buro, 1997). The shallow search is about half as deep, and ends on the same side's
// move. It tests only the end of the window that the evaluation leans to.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::MultiProbCut([[maybe_unused]] const Node& node) {
  if constexpr (HasMultiProbCut<K>) {
    constexpr int kLeastDepth = 3;
    if (tuning_.mpc_confidence == 0 || node.depth < kLeastDepth) return std::nullopt;
    const int shallow = node.depth / 4 * 2 + node.depth % 2;
    const auto margin =
        static_cast<Score>(tuning_.mpc_confidence * K::ProbCutSigma(state(), node.depth, shallow));
    const bool leans_high = node.estimate >= node.beta;
    const Score bar = leans_high ? node.beta + margin : node.beta - margin;
    if (IsDecisive(bar)) return std::nullopt;
    const bool reaches_bar = Search<false>(bar - 1, bar, shallow, leans_high) >= bar;
    if (reaches_bar == leans_high) return leans_high ? node.beta : node.alpha;
  }
  return std::nullopt;
}

// IIR. Without a TT move the order is poor, so a shallower search finds one for the next iteration.
template <Knowledge K>
template <bool kPv>
int AlphaBetaWorker<K>::InternalIterativeReduction(const Node& node) const {
  return tuning_.iir_depth > 0 && node.depth >= tuning_.iir_depth && node.entry.move == 0 &&
         (kPv || node.cut_node);
}

}  // namespace qiyuan
