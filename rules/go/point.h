// The grid. Every board size uses the same numbering, inside a frame of edge points, so that a
// neighbour is always a constant step away.

#pragma once

#include <array>
#include <cstdint>

#include "rules/outcome.h"

namespace qiyuan::inline QIYUAN_ISA::go {

inline constexpr int kMinSize = 2;
inline constexpr int kMaxSize = 19;
inline constexpr int kMaxArea = kMaxSize * kMaxSize;
inline constexpr int kStride = kMaxSize + 1;  // One edge point serves both ends of a row.
inline constexpr int kPoints = (kMaxSize + 2) * kStride + 1;

using Point = int;
inline constexpr Point kNoPoint = 0;

// Counted from 0 at the bottom left.
constexpr Point PointAt(int column, int row) { return (row + 1) * kStride + column + 1; }
constexpr int ColumnOf(Point point) { return point % kStride - 1; }
constexpr int RowOf(Point point) { return point / kStride - 1; }

inline constexpr std::array<int, 4> kSides = {-kStride, -1, 1, kStride};
// The sides, then the diagonals.
inline constexpr std::array<int, 8> kAround = {
    -kStride, -1, 1, kStride, -kStride - 1, -kStride + 1, kStride - 1, kStride + 1};

template <typename T>
using PointMap = std::array<T, kPoints>;

// As bits, so that a set of colours is their union.
enum Colour : std::uint8_t { kEmpty = 0, kBlack = 1, kWhite = 2, kEdge = 3 };

constexpr Colour Opposite(Colour colour) { return static_cast<Colour>(colour ^ 3); }
constexpr bool IsStone(Colour colour) { return colour == kBlack || colour == kWhite; }
constexpr Colour ColourOf(Seat seat) { return static_cast<Colour>(seat + 1); }
constexpr Seat SeatOf(Colour colour) { return colour - 1; }
// Margins and ownership are counted for Black.
constexpr int SignOf(Colour colour) { return (colour & 1) - (colour >> 1); }

// The colours of a point's eight neighbours, two bits each, in the order of kAround.
using Surroundings = std::uint16_t;

// The low bit of each neighbour that has the colour.
constexpr unsigned Matching(Surroundings around, Colour colour) {
  const unsigned differences = around ^ colour * 0x5555U;
  return ~(differences | differences >> 1) & 0x5555U;
}
// The multiplication adds up four fields without POPCNT, which baseline x86-64 lacks.
constexpr int CountFields(unsigned bits) {
  const unsigned pairs = (bits & 0x11) + (bits >> 2 & 0x11);
  return static_cast<int>(pairs * 0x11 >> 4 & 0xF);
}
constexpr int CountSides(Surroundings around, Colour colour) {
  return CountFields(Matching(around, colour));
}
constexpr int CountDiagonals(Surroundings around, Colour colour) {
  return CountFields(Matching(around, colour) >> 8);
}
// Whether each side is a stone of this colour or the edge.
constexpr bool IsEnclosedBy(Surroundings around, Colour colour) {
  return (around & colour * 0x55) == colour * 0x55;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
