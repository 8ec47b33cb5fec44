// What a stone on an empty point would make along one line, by table look-up.

#pragma once

#include <array>
#include <cstdint>

#include "rules/gomoku/line.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// Each shape is defined by the best that one more stone makes of it. The open ones lead to an
// open four, the others to a four that can be blocked.
enum class Shape : std::uint8_t {
  kDead,
  kOne,
  kOpenOne,
  kTwo,
  kSplitTwo,  // Becomes an open three in one or two ways,
  kOpenTwo,   // in three,
  kWideTwo,   // or in more.
  kThree,
  kSplitThree,  // Becomes an open four in one way,
  kOpenThree,   // or in more.
  kFour,
  kOpenFour,  // No one stone stops the five.
  kFive,
  kFoul,  // An overline, or two fours on this one line, where those are forbidden.
};

inline constexpr int kShapeCount = static_cast<int>(Shape::kFoul) + 1;

// No cell further from a point than this bears on its shape.
inline constexpr int kSight = 5;

// The cells on one side of a point matter only up to the first that a colour cannot use, which
// leaves few enough cases to number. From the top bit down, a side's code says whether that cell
// is an enemy stone, marks its distance with a one, and has a bit for each own stone before it.
inline constexpr int kSideCodes = 96;
inline constexpr int kEnemyEnds = 64;

constexpr std::uint32_t SideCode(Line line, int sign, Colour colour) {
  std::uint32_t stones = 0;
  for (int index = 0; index < kSight; ++index) {
    const Cell cell = line.At(sign * (index + 1));
    if (cell == Cell::kDead) return stones | 1 << index;
    if (cell == StoneOf(Other(colour))) return stones | 1 << index | kEnemyEnds;
    if (cell == StoneOf(colour)) stones |= 1 << index;
  }
  return stones | 1 << kSight;
}

// A line's places in the shape tables of both colours.
class LineIndex {
 public:
  explicit LineIndex(Line line)
      : both_(kBehind[line.bits() >> (64 - kSideBits)] + kAhead[line.bits() >> 2 & kSideMask]) {}

  int For(Colour colour) const { return static_cast<std::uint16_t>(both_ >> 16 * colour); }

 private:
  static constexpr int kSideBits = 2 * kSight;
  static constexpr int kSideMask = (1 << kSideBits) - 1;
  using SideTable = std::array<std::uint32_t, kSideMask + 1>;

  static constexpr auto kMakeSideTable = [](int sign, int shift, int factor) {
    SideTable table{};
    for (std::uint64_t cells = 0; cells <= kSideMask; ++cells) {
      const Line line(cells << shift);
      table[cells] = (SideCode(line, sign, kBlack) | SideCode(line, sign, kWhite) << 16) * factor;
    }
    return table;
  };
  static constexpr SideTable kBehind = kMakeSideTable(-1, 64 - kSideBits, kSideCodes);
  static constexpr SideTable kAhead = kMakeSideTable(1, 2, 1);

  std::uint32_t both_;
};

using ShapeTable = std::array<Shape, kSideCodes * kSideCodes>;

// Built on first use.
const ShapeTable& ShapesFor(Goal goal);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
