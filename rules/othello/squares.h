#pragma once

#include <bit>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::othello {

// Squares run row by row from a1, at the top left, to h8. A bitboard has one bit for each.
using Square = int;
using Bitboard = std::uint64_t;

inline constexpr int kSide = 8;
inline constexpr int kSquares = kSide * kSide;

inline constexpr Bitboard kLeftColumn = 0x0101010101010101;
inline constexpr Bitboard kSideColumns = 0x8181818181818181;
inline constexpr Bitboard kEndRows = 0xFF000000000000FF;
inline constexpr Bitboard kBorder = kSideColumns | kEndRows;
inline constexpr Bitboard kCorners = kSideColumns & kEndRows;

constexpr int Column(Square square) { return square % kSide; }
constexpr int Row(Square square) { return square / kSide; }
constexpr Square SquareAt(int column, int row) { return row * kSide + column; }
constexpr bool OnBoard(int column, int row) {
  return column >= 0 && column < kSide && row >= 0 && row < kSide;
}

constexpr Bitboard Bit(Square square) { return Bitboard{1} << square; }
constexpr bool Has(Bitboard squares, Square square) { return (squares >> square & 1) != 0; }
constexpr int Count(Bitboard squares) { return std::popcount(squares); }
constexpr Square First(Bitboard squares) { return std::countr_zero(squares); }
constexpr Square PopFirst(Bitboard& squares) {
  const Square first = First(squares);
  squares &= squares - 1;
  return first;
}

// The squares themselves and all that touch them, also at a corner.
constexpr Bitboard Surround(Bitboard squares) {
  const Bitboard wide = squares | (squares << 1 & ~kLeftColumn) | (squares & ~kLeftColumn) >> 1;
  return wide | wide << kSide | wide >> kSide;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
