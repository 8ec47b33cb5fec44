// The four axes of the board, in the order of the lanes: along a row, along a column, and the two
// diagonals. "Up" an axis is towards the higher squares.

#pragma once

#include <array>

#include "rules/othello/lanes.h"
#include "rules/othello/squares.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// The shifts that move a disc one, two and four squares along each axis.
inline constexpr Quad kOneStep = {1, 8, 9, 7};
inline constexpr Quad kTwoSteps = {2, 16, 18, 14};
inline constexpr Quad kFourSteps = {4, 32, 36, 28};

// The squares with a neighbour on both sides. Only they can be flipped along that axis, and
// keeping to them stops a shift from wrapping round the board.
inline constexpr Quad kEnclosable = {~kSideColumns, ~kEndRows, ~kBorder, ~kBorder};

// From a square, which is left out, to the border.
struct alignas(64) Rays {
  Quad up;
  Quad down;
};

inline constexpr std::array<Rays, kSquares> kRays = [] {
  const auto ray = [](Square from, int across, int along) {
    Bitboard squares = 0;
    int column = Column(from);
    int row = Row(from);
    while (OnBoard(column += across, row += along)) squares |= Bit(SquareAt(column, row));
    return squares;
  };
  std::array<Rays, kSquares> rays{};
  for (Square from = 0; from < kSquares; ++from) {
    rays[from] = {
        .up = {ray(from, 1, 0), ray(from, 0, 1), ray(from, 1, 1), ray(from, -1, 1)},
        .down = {ray(from, -1, 0), ray(from, 0, -1), ray(from, -1, -1), ray(from, 1, -1)}};
  }
  return rays;
}();

}  // namespace qiyuan::inline QIYUAN_ISA::othello
