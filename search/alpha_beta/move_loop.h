// A node's moves, one by one, with principal variation search (PVS).

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchMoves(Node& node) {
  const typename Picker::Hints hints = HintsFor(node.depth);
  Picker picker(knowledge_, state(), history_, node.entry.move, hints, !frame_->in_check);
  if (!kPv && node.depth <= tuning_.node_futility_depth && FutilityPruning(node, node.depth - 1)) {
    picker.SkipQuietMovesButChecks();
  }
  Failures failures;
  MoveInfo best;
  for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
    if (move == node.excluded) continue;
    ++node.move_count;
    MoveInfo info = Describe(move);
    info.shortfall = picker.Shortfall();
    // Until some move escapes a loss, every move has to be tried.
    if (!IsLoss(node.best) && PruneMove(node, info, picker)) continue;

    int extension = Extension(info, picker);
    if (node.move_count == 1 && extension == 0) {
      if (const auto score = SingularExtension<kPv>(node, info, extension)) return *score;
    }
    const Score score = SearchMove<kPv>(node, info, extension);
    if (stopped_) return 0;
    if (score > node.alpha) {
      best = info;
    } else if (info.forcing) {
      if (failures.forcing.size() < failures.forcing.kCapacity) failures.forcing.Add(info.index);
    } else if (failures.quiet.size() < failures.quiet.kCapacity) {
      failures.quiet.Add(info.index);
    }
    if (UpdateBest<kPv>(node, info, score)) break;
    if (kPv && move == node.best_move && node.depth > 3 && !IsDecisive(score)) {
      node.depth -= tuning_.alpha_raise_reduction;
    }
  }
  if (node.best_move != Move{}) UpdateHistories(node, best, failures);
  return Conclude(node, picker.coverage());
}

// The node's score, once its moves are done. Keeps what it teaches.
template <Knowledge K>
Score AlphaBetaWorker<K>::Conclude(Node& node, Coverage coverage) {
  const bool is_singular_search = node.excluded != Move{};
  if (node.best == -kInfinity) {
    return is_singular_search ? node.alpha : FinalScore(ResultWithoutMoves(state()));
  }
  const bool cut = node.best >= node.beta;
  node.best = cut ? Blended(node, node.depth) : Unproved(node.best, coverage);
  if (is_singular_search) return node.best;

  const bool fails_low = node.best_move == Move{};
  if (fails_low) {
    RewardParent(node);
    node.tt_pv |= frame_[-1].tt_pv;
  }
  UpdateCorrectionHistory(node);
  StoreInTable(node, cut ? Bound::kLower : fails_low ? Bound::kUpper : Bound::kExact);
  return node.best;
}

template <Knowledge K>
auto AlphaBetaWorker<K>::HintsFor(int depth) const -> typename Picker::Hints {
  return {frame_->rows, frame_->killers, tuning_.history_weight, tuning_.killer_bonus,
          tuning_.eval_order_depth > 0 && depth >= tuning_.eval_order_depth};
}

template <Knowledge K>
auto AlphaBetaWorker<K>::Describe(Move move) -> MoveInfo {
  MoveInfo info{.move = move, .index = History<K>::IndexOf(knowledge_, state(), move)};
  if constexpr (HasForcingMoves<K>) info.forcing = knowledge_.IsForcing(state(), move);
  if constexpr (HasChecks<K>) info.gives_check = knowledge_.GivesCheck(state(), move);
  if constexpr (HasHistory<K>) {
    info.history =
        info.forcing ? history_.OfCapture(info.index).value() : frame_->rows.Value(info.index);
  }
  return info;
}

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchMove(const Node& node, const MoveInfo& info, int extension) {
  const Score alpha = node.alpha;
  int depth = node.depth - 1 + extension;
  const float reduction = Reduction<kPv>(node, info);
  frame_->moves_before = node.move_count - 1;
  if constexpr (HasChanceMoves<K>) {
    if (knowledge_.IsChanceMove(state(), info.move))
      return SearchChanceMove(node, info, depth, static_cast<int>(reduction));
  }
  Play(info);
  Score score = kInfinity;
  if (node.move_count > 1) {
    score = SearchLateMove(node, info, static_cast<int>(reduction), depth);
  } else if constexpr (!kPv) {
    if (TagOf(info.move) != node.entry.move) depth -= FirstMoveReduction(reduction, depth);
    score = SearchChild<false>(alpha, alpha + 1, depth, !node.cut_node);
  }
  if (kPv && score > alpha) score = SearchChild<true>(alpha, node.beta, depth, false);
  Undo(info.move);
  return score;
}

// Tests the move just played against alpha: reduced first, and in full if it passes. How well it
// passes may change `depth`.
template <Knowledge K>
Score AlphaBetaWorker<K>::SearchLateMove(const Node& node, const MoveInfo& info, int reduction,
                                         int& depth) {
  const Score alpha = node.alpha;
  const bool may_extend = node.depth >= 2 && ply_ < 2 * root_depth_;
  reduction = std::max(std::min(reduction, std::max(depth - 1, 0)),
                       may_extend ? -tuning_.lmr_extension : 0);
  if (reduction == 0) return SearchChild<false>(alpha, alpha + 1, depth, !node.cut_node);

  Frame& parent = frame_[-1];
  parent.reduction = reduction;
  const int reduced_depth = depth - reduction;
  Score score = SearchChild<false>(alpha, alpha + 1, reduced_depth, true);
  parent.reduction = 0;
  if (score <= alpha) return score;

  if (const Score margin = tuning_.lmr_deeper_margin;
      margin > 0 && ply_ > 1 && !IsLoss(node.best)) {
    depth += (score > node.best + margin) - (score < node.best + margin / 6);
  }
  if (depth > reduced_depth) score = SearchChild<false>(alpha, alpha + 1, depth, !node.cut_node);
  if (!info.forcing) {
    constexpr int kBonusForPassing = 90;
    parent.rows.UpdateContinuations(info.index, kBonusForPassing * tuning_.parent_history_weight);
  }
  return score;
}

// Takes in one move's score. True on a cut-off.
template <Knowledge K>
template <bool kPv>
bool AlphaBetaWorker<K>::UpdateBest(Node& node, const MoveInfo& info, Score score) {
  node.best = std::max(node.best, score);
  if (score <= node.alpha) return false;
  node.best_move = info.move;
  node.best_is_forcing = info.forcing;
  if constexpr (kPv) {
    lines_[ply_].Clear();
    lines_[ply_].Add(info.move);
    for (const Move later : lines_[ply_ + 1]) lines_[ply_].Add(later);
  }
  if (score >= node.beta) return true;
  node.alpha = score;
  return false;
}

}  // namespace qiyuan
