// What a search learns as it goes: which quiet moves do well, and where the evaluation errs.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// From a cut-off.
template <Knowledge K>
void AlphaBetaWorker<K>::Learn([[maybe_unused]] const Node& node, const Candidate& cause,
                               [[maybe_unused]] const TriedSlots& failures) {
  ++frame_->cuts;
  // A move that was expected to be best has been refuted.
  if (frame_[-1].moves_before == 0) JudgeLastMove(-HistoryBonus(node.depth));
  if (cause.forcing) return;
  if (frame_->killers[0] != cause.move) frame_->killers = {cause.move, frame_->killers[0]};
  if constexpr (HasHistory<K>) {
    const int bonus = HistoryBonus(node.depth);
    node.history.Reward(cause.slot, bonus);
    const int penalty = tuning_.history_penalty == 0
                            ? bonus
                            : HistoryPenalty(tuning_.history_penalty, node.depth, failures.size());
    for (const int slot : failures) node.history.Reward(slot, -penalty);
  }
}

// The move that led here, if it was quiet.
template <Knowledge K>
void AlphaBetaWorker<K>::JudgeLastMove([[maybe_unused]] int bonus) {
  if constexpr (HasHistory<K>) {
    const Frame& last = frame_[-1];
    if (tuning_.hindsight_weight == 0 || !last.quiet || SameCampAgain()) return;
    history_.RowsFor(last.mover, frame_[-2].slot, frame_[-3].slot)
        .Reward(last.slot, bonus * tuning_.hindsight_weight / 16);
  }
}

// A move that only keeps the evaluation as it was is better than most.
template <Knowledge K>
void AlphaBetaWorker<K>::JudgeLastMoveByEvaluation() {
  constexpr float kLargestBonus = 400;
  if (frame_->in_danger || frame_[-1].in_danger) return;
  const auto gain = static_cast<float>(-frame_->evaluation - frame_[-1].evaluation);
  const float merit = std::clamp(4 * gain / K::kTuning.win_scale + 0.3F, -1.0F, 1.0F);
  JudgeLastMove(static_cast<int>(kLargestBonus * merit));
}

template <Knowledge K>
Score AlphaBetaWorker<K>::Corrected(Score evaluation) {
  if constexpr (HasStructures<K>) {
    evaluation += corrections_.Sum(state().ToMove(), K::StructuresOf(state())) *
                  tuning_.correction / Corrections::kCounterLimit;
    return std::clamp(evaluation, -kMaxEvaluation, kMaxEvaluation);
  }
  return evaluation;
}

// A bound tells of an error only if the evaluation lies beyond it, and a forcing move of none.
template <Knowledge K>
void AlphaBetaWorker<K>::LearnCorrection([[maybe_unused]] const Node& node) {
  if constexpr (HasStructures<K>) {
    if (frame_->in_danger || IsDecisive(node.best)) return;
    const Score error = node.best - frame_->evaluation;
    const bool has_move = node.best_move != Move{};
    if ((error > 0) != has_move || (has_move && knowledge_.IsForcing(state(), node.best_move)))
      return;
    corrections_.Learn(state().ToMove(), K::StructuresOf(state()), error, node.depth);
  }
}

}  // namespace qiyuan
