// Guesses, made before any move is tried, that a node is too bad or too good to search in full.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// The parent chose this node's reduction before it knew how the move would change the evaluation.
template <Knowledge K>
int AlphaBetaWorker<K>::HindsightExtension(const Node& node) const {
  const int reduction = frame_[-1].reduction;
  if (tuning_.hindsight_margin == 0 || reduction < 2) return 0;
  const std::optional<Score> gain = ParentsGain();
  if (!gain) return 0;
  if (*gain >= 0) return reduction >= 3;
  return node.depth >= 2 && *gain < -tuning_.hindsight_margin ? -1 : 0;
}

// For nodes that are off the principal variation.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::PruneNode(const Node& node) {
  if (IsDecisive(node.beta)) return std::nullopt;
  if (const auto score = TableProbCut(node)) return score;
  if (frame_->in_check || IsDecisive(node.estimate)) return std::nullopt;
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
  if (node.depth > tuning_.rfp_depth) return std::nullopt;
  const bool has_quiet_move = node.entry.move != 0 && !node.entry.move_is_forcing;
  if (tuning_.rfp_spares_tt_move != 0 && (node.tt_pv || has_quiet_move)) return std::nullopt;
  const float plies = std::max(node.depth - tuning_.rfp_improving * node.improving, 0.0F);
  const Score lead = node.estimate - node.beta;
  if (lead < tuning_.rfp_margin * plies) return std::nullopt;
  return node.beta + lead / (2 + tuning_.fail_high_blend);
}

template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::NullMovePruning([[maybe_unused]] const Node& node) {
  if constexpr (HasNullMove<K>) {
    if (tuning_.nmp_reduction == 0 || node.estimate < node.beta ||
        frame_[-1].played.move == Move{} || !knowledge_.MayPlayNullMove(state())) {
      return std::nullopt;
    }
    if (const Score lead = tuning_.nmp_margin; lead > 0) {
      const bool leads =
          frame_->evaluation >= node.beta + lead * (20 - node.depth - 3 * node.improving) / 20;
      if (!node.cut_node || !leads) return std::nullopt;
    }
    const int reduction = tuning_.nmp_reduction + node.depth / 3 +
                          std::min((node.estimate - node.beta) / tuning_.nmp_eval_divisor, 3);
    frame_->played = {};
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
    const Score margin = tuning_.probcut_margin * (4 - node.improving) / 4;
    const Score bar = node.beta + margin;
    const bool likely_to_fail = node.entry.bound != Bound::kNone && node.entry.score < bar;
    if (node.depth < kReduction - 1 || likely_to_fail || IsDecisive(bar)) return std::nullopt;
    const int depth = std::max(node.depth - kReduction, 0);
    Picker picker(knowledge_, state(), history_, node.entry.move, 0);
    for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
      if (FailsSee(move, bar - frame_->evaluation)) continue;
      Play(Describe(move));
      Score score = QsearchChild<false>(bar - 1, bar, 0);
      if (score >= bar && depth > 0) {
        score = SearchChild<false>(bar - 1, bar, depth, !node.cut_node);
      }
      Undo(move);
      if (stopped_) return 0;
      if (score < bar) continue;
      Node cut = node;
      cut.depth = depth + 1;
      cut.best = score;
      cut.best_move = move;
      cut.best_is_forcing = true;
      StoreInTable(cut, Bound::kLower);
      return IsWin(score) ? score : score - margin;
    }
  }
  return std::nullopt;
}

// The same, where the table already has the shallower search.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TableProbCut(const Node& node) const {
  const TtEntry& entry = node.entry;
  const Score bar = node.beta + 2 * tuning_.probcut_margin;
  const bool beats_bar = entry.score >= bar && entry.CutsOff(bar) && !IsDecisive(entry.score);
  if (tuning_.probcut_margin == 0 || !beats_bar || entry.depth < node.depth - 4)
    return std::nullopt;
  return bar;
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
