#pragma once

#include <array>

#include "rules/othello/board.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// Finds discs that can never be flipped. It may miss some, but never names one wrongly.
class Stability {
 public:
  explicit Stability(Bitboard empties)
      : exposed_((SpreadUp(Lanes(empties)) | SpreadDown(Lanes(empties))) & Lanes(kEnclosable)) {}

  // `discs` are all of one colour. A disc is safe along an axis if it stands on the border, in a
  // full line or beside a stable disc of its colour, and stable if it is safe along all four.
  Bitboard StableAmong(Bitboard discs) const {
    Bitboard stable = discs & ~exposed_.Union();
    for (Bitboard known = 0; stable != known;) {
      known = stable;
      const Lanes sheltered = Lanes(known) << Lanes(kOneStep) | Lanes(known) >> Lanes(kOneStep);
      stable = discs & ~exposed_.Without(sheltered).Union();
    }
    return stable;
  }

 private:
  static constexpr std::array<Quad, 3> kShifts = {kOneStep, kTwoSteps, kFourSteps};

  // For each shift, the squares that have so many more above them on each axis.
  static constexpr std::array<Quad, 3> kRoomAbove = [] {
    std::array<Quad, 3> room{};
    for (int level = 0; level < 3; ++level) {
      for (int axis = 0; axis < 4; ++axis) {
        for (Square square = 0; square < kSquares; ++square) {
          if (Count(kRays[square].up[axis]) >= 1 << level) room[level][axis] |= Bit(square);
        }
      }
    }
    return room;
  }();

  static Lanes SpreadUp(Lanes squares) {
    for (int level = 0; level < 3; ++level) {
      squares = squares | (squares & Lanes(kRoomAbove[level])) << Lanes(kShifts[level]);
    }
    return squares;
  }

  static Lanes SpreadDown(Lanes squares) {
    for (int level = 0; level < 3; ++level) {
      squares = squares | (squares >> Lanes(kShifts[level]) & Lanes(kRoomAbove[level]));
    }
    return squares;
  }

  Lanes exposed_;  // For each axis, the inner squares of the lines that can still be played in.
};

}  // namespace qiyuan::inline QIYUAN_ISA::othello
