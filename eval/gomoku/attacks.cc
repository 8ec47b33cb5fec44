#include "eval/gomoku/attacks.h"

#include <algorithm>

#include "eval/gomoku/candidates.h"
#include "eval/gomoku/threats.h"
#include "eval/gomoku/vcf_threat.h"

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

}  // namespace

void AddAttacks(const State& state, Attack slowest, State::MoveList& moves) {
  const Patterns& patterns = state.patterns();
  if (patterns.Has(state.mover(), kMakesFive)) {
    AddPointsWith(state, kMakesFive, moves);
  } else if (patterns.Has(state.waiter(), kMakesFive)) {
    for (const Point block : Blocks(state)) moves.Add(Move::Place(block));
  } else if (slowest == Attack::kFour) {
    AddPointsWith(state, kMakesFour, moves);
  } else if (slowest == Attack::kVcfThreat) {
    state.GenerateMoves(moves);
    moves.RemoveIf([](Move move) { return move.kind() != Move::Kind::kPlace; });
  } else {
    AddPointsWith(state, kLively, moves);
    if (slowest != Attack::kOpenThree) return;
    moves.RemoveIf([&](Move move) { return BestShape(state, move.point()) < Shape::kSplitThree; });
  }
}

bool AddAnswers(State& state, Attack slowest, State::MoveList& moves) {
  const Patterns& patterns = state.patterns();
  if (patterns.Has(state.mover(), kMakesFive) || patterns.Has(state.waiter(), kMakesFive)) {
    AddCandidates(state, moves);
    return true;
  }
  return slowest != Attack::kFour && AddVcfDefences(state, moves);
}

int EstimateAttack(const State& state, bool attacking) {
  const Patterns& patterns = state.patterns();
  const Colour attacker = state.waiter();
  if (attacking || patterns.Has(attacker, kMakesFive)) return 2;
  if (patterns.Has(attacker, kMakesOpenFour)) return 4;
  return patterns.Has(attacker, kMakesFourThree) ? 6 : 10;
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
