#include "eval/gomoku/attacks.h"

#include <algorithm>

#include "eval/gomoku/threats.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

Shape BestShape(const State& state, Point point) {
  const Crossing crossing = state.patterns().CrossingAt(point, state.mover());
  Shape best = Shape::kDead;
  for (int direction = 0; direction < kDirections; ++direction) {
    best = std::max(best, crossing.Along(direction));
  }
  return best;
}

bool ThreatensFourThree(State& state, Move move) {
  state.Play(move);
  const bool threatens = state.patterns().Has(state.waiter(), kMakesFourThree);
  state.Undo(move);
  return threatens;
}

}  // namespace

void AddAttacks(State& state, Attack slowest, State::MoveList& moves) {
  const Patterns& patterns = state.patterns();
  if (patterns.Has(state.mover(), kMakesFive)) {
    AddPointsWith(state, kMakesFive, moves);
  } else if (patterns.Has(state.waiter(), kMakesFive)) {
    for (const Point block : Blocks(state)) moves.Add(Move::Place(block));
  } else if (slowest == Attack::kFour) {
    AddPointsWith(state, kMakesFour, moves);
  } else {
    AddPointsWith(state, kLively, moves);
    moves.RemoveIf([&](Move move) {
      if (BestShape(state, move.point()) >= Shape::kSplitThree) return false;
      return slowest == Attack::kOpenThree || !ThreatensFourThree(state, move);
    });
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
