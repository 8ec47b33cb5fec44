// A node up to its moves: terminal tests, the table probe and the static evaluation.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::Search(Score alpha, Score beta, int depth, bool cut_node) {
  if (depth <= 0) return Qsearch<kPv>(alpha, beta, 0);
  if constexpr (!kPv && K::kTuning.alpha_beta.bare_frontier) {
    if (depth == 1) return SearchFrontier(alpha, beta);
  }
  Node node{alpha, beta, std::min(depth, kMaxPly), cut_node};
  if (const auto score = CheckTerminal<kPv>(node)) return *score;
  if (const auto score = ProbeTable<kPv>(node)) return *score;
  StaticEvaluation(node);
  if (!node.entry.found && !frame_->in_check) {
    // The node may be pruned, and then nothing else would keep the evaluation.
    table_.Store(node.key, {.evaluation = frame_->raw_evaluation, .tt_pv = node.tt_pv});
  }
  frame_[2].cutoffs = 0;
  frame_->tt_pv = node.tt_pv;
  frame_->rows = RowsHere();
  JudgeParentByEvaluation();
  node.depth += HindsightExtension(node);
  if constexpr (!kPv) {
    if (const auto score = PruneNode(node)) return *score;
  }
  node.improving |= !frame_->in_check && frame_->evaluation >= beta;
  node.depth -= InternalIterativeReduction<kPv>(node);
  return SearchMoves<kPv>(node);
}

// Settles a node at which the search or the game has ended.
template <Knowledge K>
template <bool kPv>
std::optional<Score> AlphaBetaWorker<K>::CheckTerminal(Node& node) {
  if constexpr (kPv) {
    lines_[ply_].Clear();
    selective_depth_ = std::max(selective_depth_, ply_);
  }
  if (stopped_) return 0;
  node.earlier_path_draws = path_draws_;
  if (const Outcome outcome = state().Result(); outcome.finished) return FinalScore(outcome);
  if (const Outcome verdict = stack_.PathVerdict(Judge::kSearch); verdict.finished) {
    path_draws_ += verdict.IsDraw();
    return verdict.IsDraw() ? 0 : ForCamp(verdict.WonBy(root_seat_) ? kPathWin : -kPathWin);
  }
  if (ply_ >= kMaxPly) return Evaluate();

  // Mate distance pruning.
  if (node.alpha >= WinIn(ply_)) return WinIn(ply_);
  if (node.beta <= LossIn(ply_)) return LossIn(ply_);
  return std::nullopt;
}

// Cuts off by the transposition table, or by a result that the game sees without search.
template <Knowledge K>
template <bool kPv>
std::optional<Score> AlphaBetaWorker<K>::ProbeTable(Node& node) {
  node.key = state().Key() ^ key_salt_;
  node.entry = table_.Probe(node.key);
  if constexpr (HasQuietLimit<StateOf<K>>) {
    // The win may have been found with more plies to spare than this path has.
    if (IsProved(node.entry.score) && Distance(node.entry.score) > state().QuietPliesLeft()) {
      node.entry.bound = Bound::kNone;
    }
  }
  node.entry.score = Delayed(node.entry.score, ply_);
  node.tt_pv = kPv || node.entry.tt_pv;
  if (!kPv && TableCutsOff(node)) {
    if (node.depth > 0) UpdateHistoriesByTable(node);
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
bool AlphaBetaWorker<K>::TableCutsOff(const Node& node) const {
  const TtEntry& entry = node.entry;
  if (entry.depth < node.depth || !entry.CutsOff(node.beta)) return false;
  if (node.depth == 0 || tuning_.tt_doubt_depth == 0) return true;
  // A blended fail-high is the less certain kind, so it has to come from a deeper search.
  const bool fails_high = entry.score >= node.beta;
  if (entry.score > node.beta && entry.depth == node.depth) return false;
  return node.depth > tuning_.tt_doubt_depth || fails_high == node.cut_node;
}

// Also sets `improving`.
template <Knowledge K>
void AlphaBetaWorker<K>::StaticEvaluation(Node& node) {
  frame_[1].killers = {};
  frame_->in_check = InCheck();
  if (frame_->in_check) {
    frame_->evaluation = frame_->raw_evaluation = kNoScore;
    return;
  }
  const TtEntry& entry = node.entry;
  frame_->raw_evaluation = entry.evaluation != kNoScore ? entry.evaluation : Evaluate();
  frame_->evaluation = Corrected(frame_->raw_evaluation);
  node.estimate = entry.CutsOff(frame_->evaluation) ? entry.score : frame_->evaluation;
  const Frame& earlier = frame_[-2].in_check ? frame_[-4] : frame_[-2];
  node.improving = earlier.evaluation == kNoScore || earlier.ours != frame_->ours ||
                   frame_->evaluation > earlier.evaluation;
}

template <Knowledge K>
void AlphaBetaWorker<K>::StoreInTable(const Node& node, Bound bound) {
  if constexpr (HasPathRules<PositionOf<K>>) {
    // These scores may come from a repetition that another path would not meet.
    const bool may_be_path_draw = node.best == 0 && path_draws_ != node.earlier_path_draws;
    if (may_be_path_draw || std::abs(node.best) == kPathWin) bound = Bound::kNone;
  }
  table_.Store(node.key, {.bound = bound,
                          .depth = node.depth,
                          .move = TagOf(node.best_move),
                          .score = Delayed(node.best, -ply_),
                          .evaluation = frame_->raw_evaluation,
                          .tt_pv = node.tt_pv,
                          .move_is_forcing = node.best_is_forcing});
}

// The score of a fail-high, drawn towards beta. It counts `weight` times as much as beta does.
template <Knowledge K>
Score AlphaBetaWorker<K>::Blended(const Node& node, int weight) const {
  const bool keeps = node.best == 0 || IsDecisive(node.best) || IsDecisive(node.beta);
  if (keeps || tuning_.fail_high_blend == 0) return node.best;
  return node.beta + (node.best - node.beta) * weight / (weight + 1);
}

}  // namespace qiyuan
