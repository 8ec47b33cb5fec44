// Which of a node's moves are skipped.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
bool AlphaBetaWorker<K>::PruneMove(const Node& node, const MoveInfo& info, Picker& picker) {
  if (LateMovePruning(node)) picker.SkipQuietMoves();
  if (info.forcing || info.gives_check) return SeePruning(info.move, 8 * node.depth);

  const int lmr_depth = std::max(node.depth - 1 - BaseLmrReduction(node) / 1024, 0);
  return FutilityPruning(node, lmr_depth) || HistoryPruning(node, info) ||
         SeePruning(info.move, lmr_depth * lmr_depth);
}

template <Knowledge K>
bool AlphaBetaWorker<K>::LateMovePruning(const Node& node) const {
  if (node.depth > tuning_.lmp_depth) return false;
  const int allowed =
      tuning_.lmp_base + static_cast<int>(tuning_.lmp_growth * node.depth * node.depth);
  return node.move_count >= (node.improving ? allowed : allowed / 2);
}

template <Knowledge K>
bool AlphaBetaWorker<K>::FutilityPruning(const Node& node, int lmr_depth) const {
  if (frame_->in_check || lmr_depth >= tuning_.futility_depth) return false;
  const Score margin = tuning_.futility_base + tuning_.futility_margin * lmr_depth;
  return frame_->evaluation + margin <= node.alpha;
}

template <Knowledge K>
bool AlphaBetaWorker<K>::HistoryPruning(const Node& node, const MoveInfo& info) const {
  return node.depth <= tuning_.lmp_depth &&
         info.history * tuning_.history_weight / 16 < -tuning_.history_pruning_margin * node.depth;
}

// By static exchange evaluation: the move loses more than so many quarters of the margin.
template <Knowledge K>
bool AlphaBetaWorker<K>::SeePruning(Move move, int quarters) {
  return tuning_.see_margin > 0 && FailsSee(move, -tuning_.see_margin * quarters / 4);
}

}  // namespace qiyuan
