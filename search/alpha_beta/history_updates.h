// Updates to the killers, the move histories and the correction history.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// From a cut-off.
template <Knowledge K>
void AlphaBetaWorker<K>::UpdateHistories([[maybe_unused]] const Node& node, const MoveInfo& cause,
                                         [[maybe_unused]] const TriedSlots& failures) {
  ++frame_->cutoffs;
  // A move that was expected to be best has been refuted.
  if (frame_[-1].moves_before == 0) UpdateParentHistory(-HistoryBonus(node.depth));
  if (cause.forcing) return;
  if (frame_->killers[0] != cause.move) frame_->killers = {cause.move, frame_->killers[0]};
  if constexpr (HasHistory<K>) {
    const int bonus = HistoryBonus(node.depth);
    node.history.Update(cause.slot, bonus);
    const int malus = tuning_.history_malus == 0
                          ? bonus
                          : HistoryMalus(tuning_.history_malus, node.depth, failures.size());
    for (const int slot : failures) node.history.Update(slot, -malus);
  }
}

// The move that led here, if it was quiet.
template <Knowledge K>
void AlphaBetaWorker<K>::UpdateParentHistory([[maybe_unused]] int bonus) {
  if constexpr (HasHistory<K>) {
    const Frame& last = frame_[-1];
    if (tuning_.parent_history_weight == 0 || !last.quiet || SameCampAgain()) return;
    history_.RowsFor(last.mover, frame_[-2].slot, frame_[-3].slot)
        .Update(last.slot, bonus * tuning_.parent_history_weight / 16);
  }
}

// A move that only keeps the evaluation as it was is better than most.
template <Knowledge K>
void AlphaBetaWorker<K>::UpdateParentHistoryByEvaluation() {
  constexpr float kLargestBonus = 400;
  if (frame_->in_check || frame_[-1].in_check) return;
  const auto gain = static_cast<float>(-frame_->evaluation - frame_[-1].evaluation);
  const float merit = std::clamp(4 * gain / K::kTuning.win_scale + 0.3F, -1.0F, 1.0F);
  UpdateParentHistory(static_cast<int>(kLargestBonus * merit));
}

template <Knowledge K>
Score AlphaBetaWorker<K>::Corrected(Score evaluation) {
  if constexpr (HasCorrectionKeys<K>) {
    evaluation += correction_history_.Sum(state().ToMove(), K::CorrectionKeysOf(state())) *
                  tuning_.correction_history / CorrectionHistory::kCounterLimit;
    return std::clamp(evaluation, -kMaxEvaluation, kMaxEvaluation);
  }
  return evaluation;
}

// A bound tells of an error only if the evaluation lies beyond it, and a forcing move of none.
template <Knowledge K>
void AlphaBetaWorker<K>::UpdateCorrectionHistory([[maybe_unused]] const Node& node) {
  if constexpr (HasCorrectionKeys<K>) {
    if (frame_->in_check || IsDecisive(node.best)) return;
    const Score error = node.best - frame_->evaluation;
    const bool has_move = node.best_move != Move{};
    if ((error > 0) != has_move || (has_move && knowledge_.IsForcing(state(), node.best_move)))
      return;
    correction_history_.Update(state().ToMove(), K::CorrectionKeysOf(state()), error, node.depth);
  }
}

}  // namespace qiyuan
