// A node's moves: which to skip, and how deep to search each.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchMoves(Node& node) {
  node.history = HistoryHere();
  Picker picker(knowledge_, state(), node.entry.move, HintsFor(node), !frame_->in_danger);
  TriedSlots failures;
  for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
    if (move == node.excluded) continue;
    ++node.moves_seen;
    Candidate candidate = Describe(node, move);
    candidate.shortfall = picker.Shortfall();
    // Until some move escapes a loss, every move has to be tried.
    if (!IsLoss(node.best) && IsHopeless(node, candidate, picker)) continue;

    if (TagOf(move) == node.entry.move) node.forcing_first = candidate.forcing;
    int extension = Extension(candidate, picker);
    if (node.moves_seen == 1 && extension == 0) {
      if (const auto score = TestSingularity(node, move, extension)) return *score;
    }
    const Score score = SearchMove<kPv>(node, candidate, extension);
    if (stopped_) return 0;
    if (Improve<kPv>(node, move, score)) {
      Learn(node, candidate, failures);
      break;
    }
    if (!candidate.forcing && failures.size() < failures.kCapacity) failures.Add(candidate.slot);
  }

  if (node.excluded != Move{}) return node.moves_seen == 0 ? node.alpha : node.best;
  if (node.moves_seen == 0) return FinalScore(ResultWithoutMoves(state()));
  const bool cut = node.best >= node.beta;
  if (!cut) node.best = Unproved(node.best, picker.coverage());
  if (node.best_move == Move{}) JudgeLastMove(HistoryBonus(node.depth));
  LearnCorrection(node);
  Remember(node, cut ? Bound::kLower : node.best_move != Move{} ? Bound::kExact : Bound::kUpper);
  return node.best;
}

template <Knowledge K>
auto AlphaBetaWorker<K>::HintsFor(const Node& node) const -> typename Picker::Hints {
  return {node.history, frame_->killers, tuning_.history_weight,
          tuning_.evaluated_order_depth > 0 && node.depth >= tuning_.evaluated_order_depth};
}

template <Knowledge K>
auto AlphaBetaWorker<K>::Describe([[maybe_unused]] const Node& node, Move move) -> Candidate {
  Candidate candidate{move};
  if constexpr (HasForcingMoves<K>) candidate.forcing = knowledge_.IsForcing(state(), move);
  if constexpr (HasDanger<K>) candidate.threatens = knowledge_.Threatens(state(), move);
  if constexpr (HasHistory<K>) {
    candidate.slot = knowledge_.HistorySlot(state(), move);
    if (!candidate.forcing && node.history) candidate.history = node.history.Value(candidate.slot);
  }
  return candidate;
}

template <Knowledge K>
bool AlphaBetaWorker<K>::IsHopeless(const Node& node, const Candidate& candidate, Picker& picker) {
  const int depth = node.depth;
  if (depth <= tuning_.move_count_depth) {
    const int allowed =
        tuning_.move_count_base + static_cast<int>(tuning_.move_count_growth * depth * depth);
    if (node.moves_seen >= (node.improving ? allowed : allowed / 2)) picker.SkipQuietMoves();
  }
  if (candidate.forcing || candidate.threatens) {
    return tuning_.exchange_margin > 0 &&
           LosesExchange(candidate.move, -2 * tuning_.exchange_margin * depth);
  }

  const int likely_depth = std::max(depth - 1 - BaseReduction(node) / 1024, 0);
  if (!frame_->in_danger && likely_depth < tuning_.futility_depth &&
      frame_->evaluation + tuning_.futility_base + tuning_.futility_margin * likely_depth <=
          node.alpha) {
    return true;
  }
  constexpr int kBadHistoryPerPly = -4000;
  if (depth <= tuning_.move_count_depth &&
      candidate.history * tuning_.history_weight / 16 < kBadHistoryPerPly * depth) {
    return true;
  }
  return tuning_.exchange_margin > 0 &&
         LosesExchange(candidate.move, -tuning_.exchange_margin * likely_depth * likely_depth / 4);
}

template <Knowledge K>
int AlphaBetaWorker<K>::Extension(const Candidate& candidate, const Picker& picker) {
  // Chains of threats would otherwise never end.
  if (ply_ >= 3 * root_depth_) return 0;
  if (tuning_.extend_only_replies && frame_->in_danger && picker.HasOnlyOneMove()) return 1;
  return tuning_.extend_threats && candidate.threatens && !LosesExchange(candidate.move, 0);
}

// Searches the other moves less deeply. If none comes near the table's move, that move is
// extended; if one of them would cut off too, so will the node (Anantharaman et al., 1988).
template <Knowledge K>
std::optional<Score> AlphaBetaWorker<K>::TestSingularity(const Node& node, Move move,
                                                         int& extension) {
  const TableEntry& entry = node.entry;
  const bool worth_testing = tuning_.singular_depth > 0 && node.depth >= tuning_.singular_depth &&
                             TagOf(move) == entry.move && entry.depth >= node.depth - 3 &&
                             entry.Settles(entry.score) && !IsDecisive(entry.score) &&
                             ply_ < 2 * root_depth_;
  if (!worth_testing) return std::nullopt;

  const Score bar = entry.score - static_cast<Score>(tuning_.singular_margin * node.depth);
  const Score others = Search<false>(bar - 1, bar, (node.depth - 1) / 2, node.expect_cut, move);
  if (others < bar) {
    const Score margin = tuning_.double_extension_margin;
    const bool may_double = margin > 0 && node.beta == node.alpha + 1 && ply_ < root_depth_;
    extension = may_double && others < bar - margin ? 2 : 1;
  } else if (bar >= node.beta) {
    return bar;
  } else if (entry.score >= node.beta) {
    extension = -1;
  }
  return std::nullopt;
}

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchMove(const Node& node, const Candidate& candidate, int extension) {
  const Score alpha = node.alpha;
  int depth = node.depth - 1 + extension;
  const bool first = node.moves_seen == 1;
  const int reduction =
      first || depth < 2 ? 0 : std::clamp(Reduction<kPv>(node, candidate), 0, depth - 1);

  frame_->moves_before = node.moves_seen - 1;
  Play(candidate);
  Score score = kInfinity;
  if (reduction > 0) {
    score = SearchChild<false>(alpha, alpha + 1, depth - reduction, true);
    if (const Score margin = tuning_.deeper_margin; margin > 0 && ply_ > 1 && !IsLoss(node.best)) {
      depth += (score > node.best + margin) - (score < node.best + margin / 6 && reduction > 1);
    }
  }
  if (score > alpha && !(kPv && first)) {
    score = SearchChild<false>(alpha, alpha + 1, depth, !node.expect_cut);
  }
  if (kPv && score > alpha) score = SearchChild<true>(alpha, node.beta, depth, false);
  Undo(candidate.move);
  return score;
}

// In 1024ths of a ply.
template <Knowledge K>
int AlphaBetaWorker<K>::BaseReduction(const Node& node) const {
  const int factor = static_cast<int>(tuning_.reduction * 256);
  return logarithms_[node.depth] * logarithms_[std::min(node.moves_seen, 255)] * factor / 256;
}

template <Knowledge K>
template <bool kPv>
int AlphaBetaWorker<K>::Reduction(const Node& node, const Candidate& candidate) const {
  if (tuning_.reduction == 0) return 0;
  int reduction = BaseReduction(node) + 512;
  if (kPv) reduction -= 1024;
  if (node.expect_cut) reduction += 1536;
  if (!node.improving) reduction += 512;
  if (candidate.forcing) reduction -= 1024;
  if (candidate.threatens) reduction -= 768;
  reduction -= candidate.history * tuning_.history_weight / 128;
  const int plain_signs = !node.principal + node.forcing_first + (frame_[1].cuts > 2) - 1;
  reduction += static_cast<int>(tuning_.rank_reduction * candidate.shortfall +
                                tuning_.plain_reduction * 1024 * plain_signs);
  return reduction / 1024;
}

// Takes in one move's score. True on a cut-off.
template <Knowledge K>
template <bool kPv>
bool AlphaBetaWorker<K>::Improve(Node& node, Move move, Score score) {
  node.best = std::max(node.best, score);
  if (score <= node.alpha) return false;
  node.best_move = move;
  if constexpr (kPv) {
    lines_[ply_].Clear();
    lines_[ply_].Add(move);
    for (const Move later : lines_[ply_ + 1]) lines_[ply_].Add(later);
  }
  if (score >= node.beta) return true;
  node.alpha = score;
  return false;
}

}  // namespace qiyuan
