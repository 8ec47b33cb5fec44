// The network's inputs, each for the viewer's colour or for the other. The tables only add points
// up; the network learns what they are worth together, such as who can keep the initiative. A stone
// changes about as many inputs as are on, so the sums start afresh for each position.

#pragma once

#include <array>

#include "eval/gomoku/state.h"
#include "eval/learn/network.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// What the strongest of some shapes makes. An open three or a four has to be answered.
enum Force { kNoForce, kTwoForce, kClosedThreeForce, kThreeForce, kFourForce, kForces };

// A lively point's grade, and what the other colour would make there.
constexpr int PointInput(int grade, Force enemy) { return grade * kForces + enemy; }

// A forcing point that also builds a shape along another line, and the most that a second stone on
// that line would make across it: two steps of an attack.
constexpr int LinkInput(Force first, Shape along, Force second) {
  const int start = (first - kThreeForce) * kShapeCount + static_cast<int>(along);
  return PointInput(kGrades, kNoForce) + start * kForces + second;
}

// A forcing point's shape, and the most that the other colour would make by a stone on that line.
constexpr int CounterInput(Shape along, Force enemy) { return LinkInput(kForces, along, enemy); }

inline constexpr int kInputs = 2 * CounterInput(Shape::kFoul, kForces);

// The mover's view first. In each, twice the numbers above are the viewer's and the odd are not.
std::array<InputChanges, 2> InputsOf(const State& state);

inline int BucketOf(const State& state) { return RuleClassOf(state.variant(), state.mover()); }

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
