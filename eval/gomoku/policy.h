// How likely a stone is to be the best move: the policy score of its point to both colours, and
// what is learned of its lines and of the threats on the board.

#pragma once

#include "eval/gomoku/candidates.h"
#include "eval/gomoku/state.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// Calls `on_weight(index)` and `on_line(attacks, line)` with what adds to the point's policy score.
void VisitSurroundings(const State& state, Point point, auto on_weight, auto on_line) {
  const Patterns& patterns = state.patterns();
  const int attack = patterns.RatingAt(point, state.mover()).grade;
  const int defence = patterns.RatingAt(point, state.waiter()).grade;
  const int tension =
      TensionOf(patterns.AllThreats(state.mover()), patterns.AllThreats(state.waiter()));
  on_weight(GradesWeight(attack, defence));
  on_weight(TensionWeight(tension, true, attack));
  on_weight(TensionWeight(tension, false, defence));
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    const LineIndex line(state.board().LineAt(point, direction));
    on_line(true, line.For(state.mover()));
    on_line(false, line.For(state.waiter()));
  }
}

// In kPolicyUnits.
inline int Promise(const State& state, Move move) {
  int promise = kPolicyUnits * PolicyScore(state, move);
  if (move.kind() != Move::Kind::kPlace) return promise;
  const Ratings& ratings = state.ratings();
  VisitSurroundings(
      state, move.point(), [&](int index) { promise += ratings.Weight(index); },
      [&](bool attacks, int line) { promise += ratings.LinePolicy(attacks, line); });
  return promise;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
