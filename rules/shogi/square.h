#pragma once

#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::shogi {

// A colour's number is its seat.
enum Color : std::uint8_t { kBlack, kWhite };

constexpr Color Other(Color color) { return static_cast<Color>(color ^ 1); }

// Squares run down each file in turn: 1a is 0, 1i is 8 and 9i is 80. Files and ranks count from 0.
using Square = int;

inline constexpr int kFiles = 9;
inline constexpr int kRanks = 9;
inline constexpr int kSquares = kFiles * kRanks;
// Where a missing king stands. It has a row in every table, attacks nothing and is never attacked.
inline constexpr Square kNowhere = kSquares;

constexpr Square SquareAt(int file, int rank) { return file * kRanks + rank; }
constexpr int FileOf(Square square) { return square / kRanks; }
constexpr int RankOf(Square square) { return square % kRanks; }
constexpr bool IsOnBoard(int file, int rank) {
  return file >= 0 && file < kFiles && rank >= 0 && rank < kRanks;
}

// The board turned so that `color` moves as Black does, towards rank 0.
constexpr Square SeenBy(Color color, Square square) {
  return color == kBlack ? square : kSquares - 1 - square;
}

constexpr int Forward(Color color) { return color == kBlack ? -1 : 1; }
constexpr Square KingsStart(Color color) { return SeenBy(color, SquareAt(4, 8)); }

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
