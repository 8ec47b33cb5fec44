#include "eval/chinese_checkers/race.h"

#include <algorithm>
#include <bit>

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

constexpr int kPerRearStep = 42;
constexpr int kPerLatticeChange = 10;
constexpr int kPerStepToVacancy = 17;
constexpr int kLastPieces = 3;

// Only a step changes a piece's lattice, so each piece too many on one needs a step of its own.
int LatticeChanges(const HoleSet& army, const HoleSet& goal) {
  int changes = 0;
  for (int lattice = 0; lattice < kLattices; ++lattice) {
    changes += std::max(0, std::popcount(army.words[lattice]) - std::popcount(goal.words[lattice]));
  }
  return changes;
}

// The holes before the goal are all as far from its tip, so the last pieces need to be shown the
// way to the holes that are left. Counts the steps that are not also steps towards the tip.
int StepsAside(const HoleSet& outside, const HoleSet& vacancies, Corner goal) {
  int total = 0;
  vacancies.ForEach([&](Hole vacancy) {
    int fewest = kReach;
    outside.ForEach([&](Hole piece) {
      const int ahead = kStepsToTip[goal][piece] - kStepsToTip[goal][vacancy];
      fewest = std::min(fewest, kPointOfHole[piece].StepsTo(kPointOfHole[vacancy]) - ahead);
    });
    total += fewest;
  });
  return total;
}

}  // namespace

int CostToFinish(const Position& position, Seat seat) {
  const Corner goal = position.goal(seat);
  const HoleSet& army = position.pieces(seat);
  int cost = 0;
  int rear = 0;
  army.ForEach([&](Hole hole) {
    cost += kHoleCosts[goal][hole];
    rear = std::max<int>(rear, kStepsToTip[goal][hole]);
  });

  const HoleSet outside = army.Without(kCornerHoles[goal]);
  const int to_enter = outside.size();
  cost += kPerRearStep * rear;
  cost +=
      kPerLatticeChange * LatticeChanges(army, kCornerHoles[goal]) * (kPieces - to_enter) / kPieces;
  if (to_enter <= kLastPieces) {
    const HoleSet vacancies = kCornerHoles[goal].Without(position.occupied());
    cost += kPerStepToVacancy * StepsAside(outside, vacancies, goal);
  }
  return cost;
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
