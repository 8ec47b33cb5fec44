// Late move reductions (LMR): how much less deeply a move is first searched, in plies.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// By depth and move count alone, which is what pruning goes by.
template <Knowledge K>
float AlphaBetaWorker<K>::BaseReduction(const Node& node) const {
  if (tuning_.lmr_factor == 0) return 0;
  return tuning_.lmr_base + tuning_.lmr_not_improving * !node.improving +
         tuning_.lmr_factor * logarithms_[node.depth] * logarithms_[std::min(node.move_count, 255)];
}

template <Knowledge K>
template <bool kPv>
float AlphaBetaWorker<K>::Reduction(const Node& node, const MoveInfo& info) const {
  if (tuning_.lmr_factor == 0) return 0;
  const TtEntry& entry = node.entry;
  float reduction = BaseReduction(node) - tuning_.lmr_move_count * node.move_count;

  // What kind of node this is.
  if (kPv) reduction -= tuning_.lmr_pv;
  if (node.cut_node) reduction += tuning_.lmr_cut_node;
  if (node.tt_pv) {
    const bool promising = entry.bound != Bound::kNone && entry.score > node.alpha;
    reduction -= tuning_.lmr_tt_pv * (1 + 0.5F * (promising + (entry.depth >= node.depth)));
  }
  const int dull_signs =
      entry.move_is_forcing + (frame_[1].cutoffs > 2) + (node.cut_node && entry.move == 0);
  reduction += tuning_.lmr_node_type * dull_signs;

  // What kind of move.
  if (info.forcing) reduction -= tuning_.lmr_forcing;
  if (info.gives_check) reduction -= tuning_.lmr_check;
  return reduction + tuning_.lmr_policy * info.shortfall / 1024 -
         tuning_.lmr_history * info.history / 10000;
}

// A first move is not searched again, so it loses little, and only if it is a blind guess.
template <Knowledge K>
int AlphaBetaWorker<K>::FirstMoveReduction(float reduction, int depth) const {
  const float bar = tuning_.lmr_first_move;
  return bar == 0 ? 0 : (reduction > bar) + (reduction > bar + 1 && depth > 2);
}

}  // namespace qiyuan
