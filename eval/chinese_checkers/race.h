// How much of the race an army has left. A typical move is worth about 120.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/chinese_checkers/position.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// For one piece, by its goal. The cost grows faster than the distance, since a straggler finds no
// ladders, and it grows away from the middle line, where most ladders are.
inline constexpr auto kHoleCosts = [] {
  constexpr int kPerStep = 6;
  constexpr int kPerSquaredStep = 2;
  constexpr int kPerOffset = 4;  // In half holes.
  constexpr int kPerSquaredOffset = 3;
  std::array<std::array<std::int16_t, kHoleNumbers>, kCorners> costs = {};
  for (Corner goal = 0; goal < kCorners; ++goal) {
    const Point tip = kTips[goal];
    for (const Point point : kPoints) {
      const int steps = point.StepsTo(tip);
      const int across = (point.x * tip.y - point.y * tip.x) / kHalfWidth;
      const int offset = kCornerOfHole[point.hole()] == goal ? 0 : std::max(across, -across);
      costs[goal][point.hole()] = (kPerStep + kPerSquaredStep * steps) * steps +
                                  (kPerOffset + kPerSquaredOffset * offset) * offset;
    }
  }
  return costs;
}();

// What the move alone takes off the mover's cost.
inline int Gain(const Position& position, Move move) {
  const auto& costs = kHoleCosts[position.goal(position.ToMove())];
  return costs[move.from] - costs[move.to];
}

inline bool LosesGround(const Position& position, Move move) {
  const auto& steps = kStepsToTip[position.goal(position.ToMove())];
  return steps[move.to] > steps[move.from];
}

int CostToFinish(const Position& position, Seat seat);

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
