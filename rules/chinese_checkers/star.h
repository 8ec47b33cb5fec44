// The board's geometry.
//
// A hop keeps the parity of both coordinates, so the star falls into four lattices, and a piece
// leaves its own only by a step. Each lattice fits one 64-bit word, where a hop is a shift.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

inline constexpr int kLattices = 4;
inline constexpr int kDirections = 6;
inline constexpr int kPieces = 10;
inline constexpr int kReach = 8;      // Of either coordinate, at the tips.
inline constexpr int kHalfWidth = 4;  // Of the central hexagon.

// 64 times the lattice, plus the bit. Fewer than half of these numbers are on the star.
using Hole = int;
inline constexpr int kHoleNumbers = 64 * kLattices;

constexpr int LatticeOf(Hole hole) { return hole >> 6; }
constexpr std::uint64_t BitOf(Hole hole) { return std::uint64_t{1} << (hole & 63); }

// From the centre: x grows to the right, and y up and to the right.
struct Point {
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }

  constexpr bool OnStar() const {
    return std::min({x, y, -x - y}) >= -kHalfWidth || std::max({x, y, -x - y}) <= kHalfWidth;
  }
  constexpr int StepsTo(Point other) const {
    const int dx = other.x - x;
    const int dy = other.y - y;
    return std::max({dx, -dx, dy, -dy, dx + dy, -dx - dy});
  }

  constexpr int lattice() const { return (x & 1) + 2 * (y & 1); }
  // From the centre's bit. Rows of eight leave enough gap that no hop wraps round.
  constexpr int offset() const { return (x >> 1) + 8 * (y >> 1); }
  constexpr Hole hole() const { return 64 * lattice() + 31 + offset(); }

  int x;
  int y;
};

inline constexpr std::array<Point, kDirections> kSteps = {
    {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

// Row by row from the top, each from the left.
inline constexpr auto kPoints = [] {
  std::array<Point, 121> points = {};
  int count = 0;
  for (int y = kReach; y >= -kReach; --y) {
    for (int x = -kReach; x <= kReach; ++x) {
      if (Point{x, y}.OnStar()) points[count++] = {x, y};
    }
  }
  return points;
}();

inline constexpr auto kPointOfHole = [] {
  std::array<Point, kHoleNumbers> points = {};
  for (const Point point : kPoints) points[point.hole()] = point;
  return points;
}();

struct HoleSet {
  constexpr bool Has(Hole hole) const { return (words[LatticeOf(hole)] & BitOf(hole)) != 0; }
  constexpr void Flip(Hole hole) { words[LatticeOf(hole)] ^= BitOf(hole); }
  constexpr bool empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }
  constexpr int size() const {
    int count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }

  constexpr HoleSet Without(HoleSet other) const {
    for (int lattice = 0; lattice < kLattices; ++lattice) {
      other.words[lattice] = words[lattice] & ~other.words[lattice];
    }
    return other;
  }
  constexpr HoleSet CommonWith(const HoleSet& other) const { return Without(Without(other)); }

  template <typename Visit>
  constexpr void ForEach(const Visit& visit) const {
    for (int lattice = 0; lattice < kLattices; ++lattice) {
      for (std::uint64_t word = words[lattice]; word != 0; word &= word - 1) {
        visit(64 * lattice + std::countr_zero(word));
      }
    }
  }

  std::array<std::uint64_t, kLattices> words = {};
};

inline constexpr HoleSet kStar = [] {
  HoleSet star;
  for (const Point point : kPoints) star.Flip(point.hole());
  return star;
}();

// Clockwise from the bottom: S, SW, NW, N, NE, SE.
using Corner = int;
inline constexpr int kCorners = 6;
inline constexpr std::array<Point, kCorners> kTips = {
    {{4, -8}, {-4, -4}, {-8, 4}, {-4, 8}, {4, 4}, {8, -4}}};

constexpr Corner Opposite(Corner corner) { return (corner + kCorners / 2) % kCorners; }

inline constexpr auto kStepsToTip = [] {
  std::array<std::array<std::uint8_t, kHoleNumbers>, kCorners> steps = {};
  for (Corner corner = 0; corner < kCorners; ++corner) {
    for (const Point point : kPoints) steps[corner][point.hole()] = point.StepsTo(kTips[corner]);
  }
  return steps;
}();

// -1 in the central hexagon.
inline constexpr auto kCornerOfHole = [] {
  std::array<Corner, kHoleNumbers> corners = {};
  corners.fill(-1);
  for (Corner corner = 0; corner < kCorners; ++corner) {
    kStar.ForEach([&](Hole hole) {
      if (kStepsToTip[corner][hole] < kHalfWidth) corners[hole] = corner;
    });
  }
  return corners;
}();

inline constexpr auto kCornerHoles = [] {
  std::array<HoleSet, kCorners> holes = {};
  kStar.ForEach([&](Hole hole) {
    if (kCornerOfHole[hole] >= 0) holes[kCornerOfHole[hole]].Flip(hole);
  });
  return holes;
}();

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
