#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "rules/concepts.h"

namespace qiyuan::inline QIYUAN_ISA::tictactoe {

// One bit a square, row by row from the top left.
using Squares = std::uint16_t;

inline constexpr int kSide = 3;
inline constexpr int kSquares = kSide * kSide;
inline constexpr Squares kBoard = (1 << kSquares) - 1;
// In octal, so a digit is a row.
inline constexpr std::array<Squares, 8> kLines = {0007, 0070, 0700, 0111, 0222, 0444, 0124, 0421};

class Position {
 public:
  // The one square that is marked.
  using Move = Squares;
  using MoveList = qiyuan::MoveList<Move, kSquares>;

  Position() = default;
  Position(Squares crosses, Squares noughts) : marks_{crosses, noughts} {}

  Squares Marks(Seat seat) const { return marks_[seat]; }
  Squares Empties() const { return kBoard & ~(marks_[0] | marks_[1]); }
  bool HasLine(Seat seat) const {
    for (const Squares line : kLines) {
      if ((marks_[seat] & line) == line) return true;
    }
    return false;
  }

  static int Seats() { return 2; }
  Seat ToMove() const { return std::popcount(marks_[0]) - std::popcount(marks_[1]); }
  HashKey Key() const { return Mix(kGoldenRatio64 + (marks_[0] << kSquares | marks_[1])); }

  void GenerateMoves(MoveList& moves) const {
    if (Result().finished) return;
    for (Squares rest = Empties(); rest != 0; rest &= rest - 1) moves.Add(rest & -rest);
  }
  void Play(Move move) { marks_[ToMove()] |= move; }

  Outcome Result() const {
    const Seat last = 1 - ToMove();
    if (HasLine(last)) return Outcome::Win(last, "three in a row");
    return Empties() == 0 ? Outcome::Draw("full board") : Outcome::Ongoing();
  }

 private:
  std::array<Squares, 2> marks_ = {};
};

static_assert(GameState<Position>);

}  // namespace qiyuan::inline QIYUAN_ISA::tictactoe
