// Yardsticks. They are fixed: a change here changes what every published score means.

#pragma once

#include <limits>
#include <span>

#include "search/defaults.h"
#include "search/player_knowledge.h"
#include "search/task.h"

namespace qiyuan {

// The game's own greedy score, or else the evaluation after one ply.
template <Knowledge K>
double GreedyScore([[maybe_unused]] K& knowledge,
                   [[maybe_unused]] const Known<PositionOf<K>>& known,
                   [[maybe_unused]] const PositionOf<K>& sample, MoveOf<K> move) {
  if constexpr (HasGreedyScore<K>) {
    return K::GreedyScore(known, move);
  } else {
    StateOf<K> state = MakeState(knowledge, sample);
    const Seat mover = state.ToMove();
    state.Play(move);
    return ScoreFor(knowledge, state, FullResult(state), mover, 1);
  }
}

// Ties are broken at random.
template <Knowledge K>
MoveOf<K> GreedyMove(K& knowledge, const Known<PositionOf<K>>& known,
                     std::span<const MoveOf<K>> moves, Rng& rng) {
  PrepareSearch(knowledge, known);
  const auto sample = Determinize<PositionOf<K>>(known, rng);
  MoveOf<K> chosen{};
  double best = -std::numeric_limits<double>::infinity();
  int ties = 0;
  for (const MoveOf<K> move : moves) {
    const double score = GreedyScore(knowledge, known, sample, move);
    if (score < best) continue;
    ties = score > best ? 1 : ties + 1;
    best = score;
    if (rng.Below(ties) == 0) chosen = move;
  }
  return chosen;
}

}  // namespace qiyuan
