#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "rules/common/hashing.h"
#include "rules/gomoku/line.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

inline constexpr int kMinSize = 5;
inline constexpr int kMaxSize = 26;

// Every board lies in the corner of a 32 by 32 torus. At least six dead points part its opposite
// edges, which is further than any rule looks.
inline constexpr int kStride = 32;
inline constexpr int kPoints = kMaxSize * kStride;

using Point = int;

constexpr Point PointAt(int column, int row) { return row * kStride + column; }
constexpr int ColumnOf(Point point) { return point & (kStride - 1); }
constexpr int RowOf(Point point) { return point >> 5; }

// In king's moves.
inline int Separation(Point one, Point other) {
  return std::max(std::abs(ColumnOf(one) - ColumnOf(other)), std::abs(RowOf(one) - RowOf(other)));
}

inline constexpr int kDirections = 4;
// What one more offset along a line adds to a point.
inline constexpr std::array<int, kDirections> kSteps = {1, kStride, kStride + 1, kStride - 1};

// The stones, kept once for each direction so that any line is one rotation away.
class Board {
 public:
  explicit Board(int size) : size_(size) {
    ForEachPoint([&](Point point) { FlipBits(point, static_cast<int>(Cell::kEmpty)); });
  }

  int size() const { return size_; }
  HashKey key() const { return key_; }
  Point Centre() const { return PointAt(size_ / 2, size_ / 2); }

  Cell At(Point point) const { return LineAt(point, 0).At(0); }
  bool IsEmpty(Point point) const { return At(point) == Cell::kEmpty; }
  Line LineAt(Point point, int direction) const {
    return Line(rings_[direction][RingOf(point, direction)]).From(PlaceOf(point, direction));
  }

  // Whether a stone on the point, already there or not, reaches the goal.
  bool MakesFive(Point point, Colour colour, Goal goal) const {
    for (int direction = 0; direction < kDirections; ++direction) {
      if (gomoku::MakesFive(LineAt(point, direction), colour, goal)) return true;
    }
    return false;
  }

  // Puts a stone on an empty point, or lifts it again. Toggling both colours kills an empty point,
  // and turns a stone into one of the other colour.
  void Toggle(Point point, Colour colour) {
    FlipBits(point, 1 << Other(colour));
    key_ ^= KeyOf(point, colour);
  }
  static HashKey KeyOf(Point point, Colour colour) {
    return Mix((2 * point + colour + 1) * kGoldenRatio64);
  }

  template <typename Visit>
  void ForEachPoint(Visit visit) const {
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column < size_; ++column) visit(PointAt(column, row));
    }
  }

 private:
  static constexpr int RingOf(Point point, int direction) {
    const int column = ColumnOf(point);
    const int row = RowOf(point);
    return std::array{row, column, column - row, column + row}[direction] & (kStride - 1);
  }
  static constexpr int PlaceOf(Point point, int direction) {
    return direction == 0 ? ColumnOf(point) : RowOf(point);
  }

  void FlipBits(Point point, std::uint64_t bits) {
    for (int direction = 0; direction < kDirections; ++direction) {
      rings_[direction][RingOf(point, direction)] ^= bits << 2 * PlaceOf(point, direction);
    }
  }

  std::array<std::array<std::uint64_t, kStride>, kDirections> rings_{};
  HashKey key_ = 0;
  int size_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
