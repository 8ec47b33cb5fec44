// A node up to its moves: everything that can settle it without them.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::Search(Score alpha, Score beta, int depth, bool expect_cut,
                                 Move excluded) {
  if (depth <= 0) return Quiesce<kPv>(alpha, beta, 0);
  Node node{alpha, beta, std::min(depth, kMaxPly), expect_cut, excluded};
  if (excluded == Move{}) {
    if (const auto score = Enter<kPv>(node)) return *score;
    if (const auto score = Recall<kPv>(node)) return *score;
    Assess(node);
    if (!kPv && !frame_->in_danger) {
      if (const auto score = TryShortcuts(node)) return *score;
    }
    const bool unknown = node.entry.move == 0 && (kPv || expect_cut);
    if (kTuning.unknown_node_depth > 0 && unknown && depth >= kTuning.unknown_node_depth) {
      --node.depth;
    }
  }
  return SearchMoves<kPv>(node);
}

// Settles a node at which the search or the game has ended.
template <Knowledge K>
template <bool kPv>
std::optional<Score> AlphaBetaWorker<K>::Enter(Node& node) {
  if constexpr (kPv) {
    lines_[ply_].Clear();
    selective_depth_ = std::max(selective_depth_, ply_);
  }
  if (stopped_) return 0;
  if (const Outcome outcome = state().Result(); outcome.finished) return FinalScore(outcome);
  if (const Outcome verdict = walk_.PathVerdict(Judge::kSearch); verdict.finished) {
    return verdict.IsDraw() ? 0 : ForCamp(verdict.WonBy(root_seat_) ? kPathWin : -kPathWin);
  }
  if (ply_ >= kMaxPly) return Evaluate();

  // Nothing here can beat a quicker win that is already in hand.
  if (node.alpha >= WinIn(ply_)) return WinIn(ply_);
  if (node.beta <= LossIn(ply_)) return LossIn(ply_);
  return std::nullopt;
}

// Settles a node from the table, or from what the game can see at a glance.
template <Knowledge K>
template <bool kPv>
std::optional<Score> AlphaBetaWorker<K>::Recall(Node& node) {
  node.key = state().Key() ^ key_salt_;
  node.entry = table_.Find(node.key);
  node.entry.score = Delayed(node.entry.score, ply_);
  if (!kPv && node.entry.depth >= node.depth && node.entry.Settles(node.beta)) {
    return node.entry.score;
  }
  // A position in the table has been probed before, in vain.
  if constexpr (HasProbe<K>) {
    if (!node.entry.found) {
      if (const auto score = knowledge_.Probe(state())) return Delayed(*score, ply_);
    }
  }
  return std::nullopt;
}

template <Knowledge K>
void AlphaBetaWorker<K>::Assess(Node& node) {
  frame_[1].killers = {};
  frame_->in_danger = InDanger();
  if (frame_->in_danger) {
    frame_->evaluation = kNoScore;
    return;
  }
  const TableEntry& entry = node.entry;
  frame_->evaluation = entry.evaluation != kNoScore ? entry.evaluation : Evaluate();
  node.estimate = entry.Settles(frame_->evaluation) ? entry.score : frame_->evaluation;
  const Frame& earlier = frame_[-2];
  node.improving = earlier.evaluation == kNoScore || earlier.ours != frame_->ours ||
                   frame_->evaluation > earlier.evaluation;
}

// Guesses, away from the principal variation, that the node is too bad or too good to matter.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TryShortcuts(const Node& node) {
  if (IsDecisive(node.beta) || IsDecisive(node.estimate)) return std::nullopt;
  if (node.depth <= kTuning.razor_depth &&
      node.estimate + kTuning.razor_margin * node.depth < node.alpha) {
    const Score score = Quiesce<false>(node.alpha, node.beta, 0);
    if (score <= node.alpha || node.depth == 1) return score;
  }
  if (node.depth <= kTuning.static_cut_depth &&
      node.estimate - kTuning.static_cut_margin * (2 * node.depth - node.improving) / 2 >=
          node.beta) {
    return (node.estimate + node.beta) / 2;
  }
  if (const auto score = TryNullMove(node)) return score;
  return TryForcingCut(node);
}

template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TryNullMove([[maybe_unused]] const Node& node) {
  if constexpr (HasNullMove<K>) {
    if (node.estimate < node.beta || frame_[-1].passed || !knowledge_.MayPass(state())) {
      return std::nullopt;
    }
    const int reduction = kTuning.null_reduction + node.depth / 3 +
                          std::min((node.estimate - node.beta) / kTuning.null_margin, 3);
    frame_->slot = History<kSlots>::kNoSlot;
    frame_->passed = true;
    const auto before = walk_.Pass();
    Descend();
    const Score score = SearchChild<false>(node.alpha, node.beta, node.depth - reduction, false);
    Ascend();
    walk_.UndoPass(before);
    // A pass is not a move, so it proves no win.
    if (score >= node.beta) return IsWin(score) ? node.beta : score;
  }
  return std::nullopt;
}

// ProbCut (Buro, 1995), over the forcing moves.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TryForcingCut([[maybe_unused]] const Node& node) {
  if constexpr (HasForcingMoves<K> && kTuning.forcing_cut_margin > 0) {
    constexpr int kReduction = 4;
    const Score bar = node.beta + kTuning.forcing_cut_margin;
    const bool known_to_fail = node.entry.depth > node.depth - kReduction && node.entry.score < bar;
    if (node.depth <= kReduction || known_to_fail || IsDecisive(bar)) return std::nullopt;
    Picker picker(knowledge_, state(), node.entry.move, 0);
    for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
      if (LosesExchange(move, bar - frame_->evaluation)) continue;
      Play(Describe(node, move));
      Score score = QuiesceChild<false>(bar - 1, bar, 1);
      if (score >= bar) score = SearchChild<false>(bar - 1, bar, node.depth - kReduction, false);
      Undo(move);
      if (stopped_) return 0;
      if (score >= bar) return IsWin(score) ? score : score - kTuning.forcing_cut_margin;
    }
  }
  return std::nullopt;
}

template <Knowledge K>
void AlphaBetaWorker<K>::Remember(const Node& node, Bound bound) {
  if constexpr (HasPathRules<PositionOf<K>>) {
    // These scores may come from a repetition that another path would not meet.
    if (node.best == 0 || std::abs(node.best) == kPathWin) bound = Bound::kNone;
  }
  table_.Store(node.key, {.bound = bound,
                          .depth = node.depth,
                          .move = TagOf(node.best_move),
                          .score = Delayed(node.best, -ply_),
                          .evaluation = frame_->evaluation});
}

}  // namespace qiyuan
