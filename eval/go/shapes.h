// What can be told from the shape of stones alone.

#pragma once

#include <bitset>
#include <span>

#include "rules/go/board.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// The 3x3 surroundings in which a move is urgent for either colour: hanes, cuts and edge blocks.
using ShapeSet = std::bitset<1 << 16>;
const ShapeSet& UrgentShapes();

// An eye that the enemy's diagonal stones have not made false.
constexpr bool IsEye(Surroundings around, Colour colour) {
  if (!IsEnclosedBy(around, colour)) return false;
  const int tolerated = Matching(around, kEdge) == 0 ? 1 : 0;
  return CountDiagonals(around, Opposite(colour)) <= tolerated;
}

inline constexpr int kLargestNakade = 6;

// If an eye space of these connected points can be reduced to one eye, the point that does it;
// otherwise kNoPoint.
Point VitalPoint(std::span<const Point> space);

}  // namespace qiyuan::inline QIYUAN_ISA::go
