// The last few empty squares, where sorting moves or asking a table costs more than it saves.
//
// Margins are even, so an odd `bar` is never met exactly. Every test in the endgame solver returns
// a bound on the mover's margin that lies on the same side of the bar as the margin itself.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/othello/regions.h"
#include "rules/othello/board.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// By a square's place in a line and the mover's discs there, the flips when the line is full.
inline constexpr auto kFullLineFlips = [] {
  std::array<std::array<std::uint8_t, 256>, kSide> flips{};
  for (int place = 0; place < kSide; ++place) {
    for (unsigned own = 0; own < 256; ++own) {
      const unsigned above = own >> (place + 1);
      const unsigned below = own & ((1U << place) - 1);
      flips[place][own] = (above != 0 ? std::countr_zero(above) : 0) +
                          (below != 0 ? place - std::bit_width(below) : 0);
    }
  }
  return flips;
}();

// The number of discs that a move to the only empty square flips. Multiplying gathers a column or
// a diagonal into the top byte.
inline int CountLastFlips(Bitboard own, Square square) {
  const auto& by_column = kFullLineFlips[Column(square)];
  const auto along_diagonal = [&](int axis) {
    return by_column[(own & (kRays[square].up[axis] | kRays[square].down[axis])) * kLeftColumn >>
                     56];
  };
  const Bitboard column = (own >> Column(square) & kLeftColumn) * 0x0102040810204080 >> 56;
  return by_column[own >> (square & 56) & 0xFF] + kFullLineFlips[Row(square)][column] +
         along_diagonal(2) + along_diagonal(3);
}

// The exact margin.
inline int PlayLastSquare(Bitboard own, Square square) {
  const int lead = 2 * Count(own) - (kSquares - 1);
  const int own_flips = CountLastFlips(own, square);
  if (own_flips != 0) return lead + 2 * own_flips + 1;
  const int foe_flips = CountLastFlips(~own, square);
  return foe_flips != 0 || lead < 0 ? lead - 2 * foe_flips - 1 : lead + 1;
}

inline int TestTwoSquares(const Board& board, int bar, std::uint64_t& nodes, bool passed = false) {
  Bitboard empties = board.Empties();
  const Square one = PopFirst(empties);
  const Square other = First(empties);
  const Bitboard flips_one = board.Flips(one);
  const Bitboard flips_other = board.Flips(other);
  int best = -kSquares;
  ++nodes;
  if (flips_one != 0) {
    best = -PlayLastSquare(board.foe ^ flips_one, other);
    if (best > bar) return best;
  }
  if (flips_other != 0) return std::max(best, -PlayLastSquare(board.foe ^ flips_other, one));
  if (flips_one != 0) return best;
  return passed ? board.FinalMargin() : -TestTwoSquares(board.Passed(), -bar, nodes, true);
}

// Tries moves into the `odd` quadrants first.
template <int kEmpties>
int TestLastSquares(const Board board, const int bar, const Bitboard odd, std::uint64_t& nodes) {
  if constexpr (kEmpties == 2) {
    return TestTwoSquares(board, bar, nodes);
  } else {
    ++nodes;
    // The flips do not wait for each other, as they would for a search for the moves.
    std::array<Bitboard, kSquares> flips;
    Bitboard moves = 0;
    Bitboard empties = board.Empties();
    for (int left = kEmpties; left > 0; --left) {
      const Square square = PopFirst(empties);
      flips[square] = board.Flips(square);
      moves |= Bitboard{flips[square] != 0} << square;
    }
    if (moves == 0) [[unlikely]] {
      if (board.Passed().Moves() == 0) return board.FinalMargin();
      return -TestLastSquares<kEmpties>(board.Passed(), -bar, odd, nodes);
    }
    int best = -kSquares;
    do {
      const Bitboard odd_moves = moves & odd;
      const Square square = First(odd_moves != 0 ? odd_moves : moves);
      moves ^= Bit(square);
      const Board child = board.After(square, flips[square]);
      best = std::max(best,
                      -TestLastSquares<kEmpties - 1>(child, -bar, odd ^ QuadrantOf(square), nodes));
    } while (best < bar && moves != 0);
    return best;
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
