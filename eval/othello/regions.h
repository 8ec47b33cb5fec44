// Parts of the board that matter to the order of moves, in the search and in the endgame solver.

#pragma once

#include <initializer_list>

#include "rules/othello/squares.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

inline constexpr Bitboard kFirstQuadrant = 0x0F0F0F0F;

constexpr Bitboard QuadrantOf(Square square) {
  // The bits that tell left from right, top from bottom.
  constexpr Square kHalves = SquareAt(4, 4);
  return kFirstQuadrant << (square & kHalves);
}

// Whoever moves into a region with an odd number of empty squares tends to get its last one.
constexpr Bitboard OddQuadrants(Bitboard empties) {
  Bitboard odd = 0;
  for (const Square corner : {0, 7, 56, 63}) {
    odd |= Count(empties & QuadrantOf(corner)) % 2 * QuadrantOf(corner);
  }
  return odd;
}

// The squares that touch an empty corner, from which a disc may give that corner away.
constexpr Bitboard RiskySquares(Bitboard empties) {
  return Surround(empties & kCorners) & ~kCorners;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
