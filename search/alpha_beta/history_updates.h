// Updates to the killers, the move histories and the correction history.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// From a node at which some move raised alpha.
template <Knowledge K>
void AlphaBetaWorker<K>::UpdateHistories(const Node& node, const MoveInfo& best,
                                         const Failures& failures) {
  frame_->cutoffs += node.best >= node.beta;
  // A move that was expected to be best has been refuted.
  if (frame_[-1].moves_before <= node.entry.found) PunishParent(node.depth);

  const int bonus = HistoryBonus(node.depth);
  UpdateHistory(best, bonus + (TagOf(best.move) == node.entry.move ? 300 : 0));
  const float factor = tuning_.history_malus;
  int malus = factor == 0 ? bonus : std::min(static_cast<int>(factor * bonus), 2200);
  for (const HistoryIndex index : failures.forcing) history_.OfCapture(index).Add(-malus);
  if (best.forcing) return;

  if (frame_->killers[0] != best.move) frame_->killers = {best.move, frame_->killers[0]};
  for (const HistoryIndex index : failures.quiet) {
    frame_->rows.Update(index, -malus);
    if (factor != 0) malus -= malus / 16;
  }
}

template <Knowledge K>
void AlphaBetaWorker<K>::UpdateHistory(const MoveInfo& info, int bonus) {
  if (info.forcing) {
    history_.OfCapture(info.index).Add(bonus);
  } else {
    frame_->rows.Update(info.index, bonus);
  }
}

// A cut-off by the table teaches what the search that it saves would have.
template <Knowledge K>
void AlphaBetaWorker<K>::UpdateHistoriesByTable([[maybe_unused]] const Node& node) {
  if constexpr (HasHistory<K> && HasLegalityCheck<K> && sizeof(Move) <= sizeof(MoveTag)) {
    const Move move = MoveOfTag<Move>(node.entry.move);
    if (node.entry.score < node.beta || move == Move{}) return;
    if (frame_[-1].moves_before < 4) PunishParent(node.depth + 2);
    if (node.entry.move_is_forcing || !knowledge_.IsLegal(state(), move)) return;
    RowsHere().Update(History<K>::IndexOf(knowledge_, state(), move), HistoryBonus(node.depth));
  }
}

// Whether the move that led here learns from what happens at this node.
template <Knowledge K>
bool AlphaBetaWorker<K>::TeachesParent() const {
  return tuning_.parent_history_weight > 0 && frame_[-1].played.move != Move{} && !SameCampAgain();
}

template <Knowledge K>
void AlphaBetaWorker<K>::PunishParent(int depth) {
  const Frame& parent = frame_[-1];
  if (!TeachesParent() || parent.played.forcing) return;
  const int malus = std::min(4 * HistoryBonus(depth), 1500);
  parent.rows.UpdateContinuations(parent.played.index, -malus * tuning_.parent_history_weight / 16);
}

// No move here answers the parent's. It earns the more, the less that was expected.
template <Knowledge K>
void AlphaBetaWorker<K>::RewardParent(const Node& node) {
  if (!TeachesParent()) return;
  const Frame& parent = frame_[-1];
  const MoveInfo& move = parent.played;
  if (move.forcing) {
    history_.OfCapture(move.index).Add(50 * tuning_.parent_history_weight);
    return;
  }
  const int signs = (parent.moves_before >= 8) +
                    (!frame_->in_check && node.best < frame_->evaluation - Scaled(0.2F)) +
                    (!parent.in_check && node.best < -parent.evaluation - Scaled(0.15F));
  const int surprise = 3 * std::min(node.depth - 4, 4) + 8 * signs - move.history / 2000;
  if (surprise <= 0) return;
  const int bonus = HistoryBonus(node.depth) * surprise * tuning_.parent_history_weight / 64;
  parent.rows.UpdateMain(move.index, bonus / 2);
  parent.rows.UpdateContinuations(move.index, bonus);
}

// A quiet move that only keeps the evaluation as it was is better than most.
template <Knowledge K>
void AlphaBetaWorker<K>::JudgeParentByEvaluation() {
  const Frame& parent = frame_[-1];
  const std::optional<Score> gain = ParentsGain();
  if (!gain || !TeachesParent() || parent.played.forcing) return;
  constexpr int kBonusAtLimit = 120;
  constexpr Score kLimit = Scaled(0.35F);
  const Score merit = std::clamp(*gain, -kLimit, kLimit) + kLimit / 4;
  parent.rows.UpdateMain(parent.played.index,
                         merit * kBonusAtLimit * tuning_.parent_history_weight / kLimit);
}

template <Knowledge K>
HashKey AlphaBetaWorker<K>::LastMovesKey() const {
  return CorrectionKey(frame_[-1].played.index.slot, frame_[-2].played.index.slot);
}

template <Knowledge K>
Score AlphaBetaWorker<K>::Corrected(Score evaluation) {
  if constexpr (HasCorrectionKeys<K>) {
    const int sum =
        correction_history_.Sum(state().ToMove(), K::CorrectionKeysOf(state()), LastMovesKey());
    evaluation += sum * tuning_.correction_history / CorrectionHistory::kCounterLimit;
    return std::clamp(evaluation, -kMaxEvaluation, kMaxEvaluation);
  }
  return evaluation;
}

// A bound tells of an error only if the evaluation lies beyond it, and a forcing move of none.
template <Knowledge K>
void AlphaBetaWorker<K>::UpdateCorrectionHistory([[maybe_unused]] const Node& node) {
  if constexpr (HasCorrectionKeys<K>) {
    if (frame_->in_check || IsDecisive(node.best) || node.best_is_forcing) return;
    const Score error = node.best - frame_->evaluation;
    if ((error > 0) != (node.best_move != Move{})) return;
    correction_history_.Update(state().ToMove(), K::CorrectionKeysOf(state()), LastMovesKey(),
                               error, node.depth);
  }
}

}  // namespace qiyuan
