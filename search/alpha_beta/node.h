// A node up to its moves: everything that can settle it without them.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::Search(Score alpha, Score beta, int depth, bool expect_cut,
                                 Move excluded) {
  if (depth <= 0) return Quiesce<kPv>(alpha, beta, 0);
  if constexpr (!kPv && K::kTuning.alpha_beta.bare_last_ply) {
    if (depth == 1 && excluded == Move{}) return SearchLastPly(alpha, beta);
  }
  Node node{alpha, beta, std::min(depth, kMaxPly), expect_cut, excluded};
  if (excluded == Move{}) {
    if (const auto score = Enter<kPv>(node)) return *score;
    if (const auto score = Recall<kPv>(node)) return *score;
    Assess(node);
    frame_[2].cuts = 0;
    JudgeLastMoveByEvaluation();
    if (!kPv && !frame_->in_danger) {
      if (const auto score = TryShortcuts(node)) return *score;
    }
    const bool unknown = node.entry.move == 0 && (kPv || expect_cut);
    if (tuning_.unknown_node_depth > 0 && unknown && depth >= tuning_.unknown_node_depth) {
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
  if constexpr (HasQuietLimit<StateOf<K>>) {
    // The win may have been found with more plies to spare than this path has.
    if (IsProved(node.entry.score) && Distance(node.entry.score) > state().QuietPliesLeft()) {
      node.entry.bound = Bound::kNone;
    }
  }
  node.entry.score = Delayed(node.entry.score, ply_);
  node.principal = kPv || node.entry.principal;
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
    frame_->evaluation = frame_->plain_evaluation = kNoScore;
    return;
  }
  const TableEntry& entry = node.entry;
  frame_->plain_evaluation = entry.evaluation != kNoScore ? entry.evaluation : Evaluate();
  frame_->evaluation = Corrected(frame_->plain_evaluation);
  node.estimate = entry.Settles(frame_->evaluation) ? entry.score : frame_->evaluation;
  const Frame& earlier = frame_[-2];
  node.improving = earlier.evaluation == kNoScore || earlier.ours != frame_->ours ||
                   frame_->evaluation > earlier.evaluation;
}

// Guesses, away from the principal variation, that the node is too bad or too good to matter.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TryShortcuts(const Node& node) {
  if (IsDecisive(node.beta) || IsDecisive(node.estimate)) return std::nullopt;
  if (node.depth <= tuning_.razor_depth &&
      node.estimate + tuning_.razor_margin * node.depth < node.alpha) {
    const Score score = Quiesce<false>(node.alpha, node.beta, 0);
    if (score <= node.alpha || node.depth == 1) return score;
  }
  if (node.depth <= tuning_.static_cut_depth &&
      node.estimate - tuning_.static_cut_margin * (2 * node.depth - node.improving) / 2 >=
          node.beta) {
    return (node.estimate + node.beta) / 2;
  }
  if (const auto score = TryNullMove(node)) return score;
  if (const auto score = TryProbCut(node)) return score;
  return TryForcingCut(node);
}

template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TryNullMove([[maybe_unused]] const Node& node) {
  if constexpr (HasNullMove<K>) {
    if (node.estimate < node.beta || frame_[-1].passed || !knowledge_.MayPass(state())) {
      return std::nullopt;
    }
    if (const Score lead = tuning_.null_lead; lead > 0) {
      const bool leads = frame_->evaluation >= node.beta + lead * (16 - node.depth) / 16;
      if (!node.expect_cut || !leads) return std::nullopt;
    }
    const int reduction = tuning_.null_reduction + node.depth / 3 +
                          std::min((node.estimate - node.beta) / tuning_.null_margin, 3);
    frame_->slot = History<kSlots>::kNoSlot;
    frame_->quiet = false;
    frame_->passed = true;
    const auto before = walk_.Pass();
    table_.Prefetch(state().Key() ^ key_salt_);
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
  if constexpr (HasForcingMoves<K>) {
    if (tuning_.forcing_cut_margin == 0) return std::nullopt;
    constexpr int kReduction = 4;
    const Score bar = node.beta + tuning_.forcing_cut_margin;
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
      if (score >= bar) return IsWin(score) ? score : score - tuning_.forcing_cut_margin;
    }
  }
  return std::nullopt;
}

// Multi-ProbCut (Buro, 1997). The shallow search is about half as deep, and ends on the same side's
// move. It tests only the end of the window that the evaluation leans to.
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TryProbCut([[maybe_unused]] const Node& node) {
  if constexpr (HasShallowErrors<K>) {
    constexpr int kLeastDepth = 3;
    if (tuning_.prob_cut_confidence == 0 || node.depth < kLeastDepth) return std::nullopt;
    const int shallow = node.depth / 4 * 2 + node.depth % 2;
    const auto margin = static_cast<Score>(tuning_.prob_cut_confidence *
                                           K::ShallowError(state(), node.depth, shallow));
    const bool leans_high = node.estimate >= node.beta;
    const Score bar = leans_high ? node.beta + margin : node.beta - margin;
    if (IsDecisive(bar)) return std::nullopt;
    const bool reaches_bar = Search<false>(bar - 1, bar, shallow, leans_high) >= bar;
    if (reaches_bar == leans_high) return leans_high ? node.beta : node.alpha;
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
                          .evaluation = frame_->plain_evaluation,
                          .principal = node.principal});
}

}  // namespace qiyuan
