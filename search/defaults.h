// The optional hooks that both searchers use, each with what stands in for it in its absence.

#pragma once

#include <algorithm>
#include <vector>

#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"

namespace qiyuan {

template <Knowledge K>
StateOf<K> MakeState([[maybe_unused]] const K& knowledge, const PositionOf<K>& position) {
  if constexpr (MakesStates<K>) {
    return knowledge.MakeState(position);
  } else {
    return StateOf<K>(position);
  }
}

template <Knowledge K>
PositionOf<K> DrawSample([[maybe_unused]] K& knowledge, const Known<PositionOf<K>>& view,
                         Rng& rng) {
  if constexpr (WeighsSamples<K>) {
    return knowledge.LikelySample(view, rng);
  } else {
    return view.Sample(rng);
  }
}

// Fills an empty list. It stays empty only if there is no legal move.
template <Knowledge K>
Coverage GenerateCandidates([[maybe_unused]] K& knowledge, StateOf<K>& state,
                            MoveListOf<K>& moves) {
  if constexpr (HasCandidates<K>) {
    const Coverage coverage = knowledge.GenerateCandidates(state, moves);
    if (!moves.empty()) return coverage;
  }
  state.GenerateMoves(moves);
  return Coverage::kComplete;
}

// A loss against a pruned list of moves is only presumed.
constexpr Score Unproved(Score score, Coverage coverage) {
  const bool overstated = coverage == Coverage::kPruned && IsLoss(score) && IsProved(score);
  return overstated ? Distance(score) - kPresumedWin : score;
}

// The candidates among the moves allowed at the root, or all of those if that leaves fewer than
// `wanted`.
template <Knowledge K>
Coverage GenerateRootMoves(K& knowledge, StateOf<K>& state, const std::vector<MoveOf<K>>& allowed,
                           int wanted, MoveListOf<K>& moves) {
  const Coverage coverage = GenerateCandidates(knowledge, state, moves);
  moves.RemoveIf([&](MoveOf<K> move) {
    return std::find(allowed.begin(), allowed.end(), move) == allowed.end();
  });
  if (moves.size() >= wanted) return coverage;
  moves.Clear();
  for (const MoveOf<K> move : allowed) moves.Add(move);
  return Coverage::kComplete;
}

template <Knowledge K>
int OrderOf([[maybe_unused]] K& knowledge, [[maybe_unused]] const StateOf<K>& state,
            [[maybe_unused]] MoveOf<K> move) {
  if constexpr (HasMoveOrder<K>) {
    return knowledge.Order(state, move);
  } else {
    return 0;
  }
}

// The likeliest first. Equals keep their order.
template <Knowledge K>
void SortByOrder(K& knowledge, const StateOf<K>& state, MoveListOf<K>& moves) {
  std::stable_sort(moves.begin(), moves.end(), [&](MoveOf<K> one, MoveOf<K> other) {
    return OrderOf(knowledge, state, one) > OrderOf(knowledge, state, other);
  });
}

template <Knowledge K>
Score EvaluateFor(K& knowledge, const StateOf<K>& state, Seat seat) {
  if constexpr (HasSeatEvaluation<K>) {
    return knowledge.EvaluateFor(state, seat);
  } else {
    const Score score = knowledge.Evaluate(state);
    return Allied(state, seat, state.ToMove()) ? score : -score;
  }
}

// The value of a finished state for `seat`, `ply` plies from the root.
template <Knowledge K>
Score FinalScoreFor([[maybe_unused]] K& knowledge, [[maybe_unused]] const StateOf<K>& state,
                    Outcome outcome, Seat seat, int ply) {
  if constexpr (HasFinalMargins<K>) {
    return knowledge.FinalMargin(state, seat);
  } else {
    if (outcome.IsDraw()) return 0;
    return outcome.WonBy(seat) ? WinIn(ply) : LossIn(ply);
  }
}

// The final score if the state's `outcome` is finished, and otherwise the evaluation.
template <Knowledge K>
Score ScoreFor(K& knowledge, const StateOf<K>& state, Outcome outcome, Seat seat, int ply) {
  return outcome.finished ? FinalScoreFor(knowledge, state, outcome, seat, ply)
                          : EvaluateFor(knowledge, state, seat);
}

template <Knowledge K>
void PrepareSearch([[maybe_unused]] K& knowledge,
                   [[maybe_unused]] const Known<PositionOf<K>>& root) {
  if constexpr (PreparesSearch<K>) knowledge.PrepareSearch(root);
}

}  // namespace qiyuan
