#pragma once

#include "rules/common/hashing.h"
#include "rules/othello/axes.h"
#include "rules/othello/lanes.h"
#include "rules/othello/squares.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// The discs as the side to move sees them. Colours do not matter to the play.
struct Board {
  Bitboard Empties() const { return ~(own | foe); }
  Bitboard Moves() const;
  // The discs that a move to the empty `square` would turn; none if it is illegal.
  Bitboard Flips(Square square) const;
  bool IsFinished() const { return Moves() == 0 && Passed().Moves() == 0; }
  // The mover's lead if the game ended here. Empty squares go to the winner.
  int FinalMargin() const;

  Board After(Square square, Bitboard flips) const {
    return {.own = foe ^ flips, .foe = own ^ flips ^ Bit(square)};
  }
  Board After(Square square) const { return After(square, Flips(square)); }
  Board Passed() const { return {.own = foe, .foe = own}; }

  HashKey Key() const { return Mix(own + Mix(foe + kGoldenRatio64)); }
  bool operator==(const Board&) const = default;

  Bitboard own;
  Bitboard foe;
};

// Runs of enemy discs grow from each of our discs by one, one, two and two squares, which makes
// the longest run of six. A move is an empty square just beyond a run.
inline Bitboard Board::Moves() const {
  const Lanes one(kOneStep);
  const Lanes two(kTwoSteps);
  const Lanes starts(own);
  const Lanes enemies = Lanes(foe) & Lanes(kEnclosable);
  const Lanes pairs_up = enemies & enemies << one;
  const Lanes pairs_down = pairs_up >> one;

  Lanes up = enemies & starts << one;
  Lanes down = enemies & starts >> one;
  up = up | (enemies & up << one);
  down = down | (enemies & down >> one);
  for (int twice = 0; twice < 2; ++twice) {
    up = up | (pairs_up & up << two);
    down = down | (pairs_down & down >> two);
  }
  return (up << one | down >> one).Union() & Empties();
}

// On each ray the run of enemy discs ends at the first other square, and flips if that is ours.
inline Bitboard Board::Flips(Square square) const {
  const Lanes ours(own);
  const Lanes theirs(foe);

  // Going up, the first stop is the lowest bit, which subtracting one finds.
  const Lanes up(kRays[square].up);
  const Lanes stops_up = up.Without(theirs);
  const Lanes reach = (stops_up ^ (stops_up + Lanes(~Bitboard{0}))) & up;
  const Lanes flips_up = (reach & theirs).Without((reach & ours).IsEmpty());

  // Going down it is the highest bit: ours if our discs make a larger number than the gaps.
  const Lanes down(kRays[square].down);
  const Lanes stops_down = down.Without(theirs);
  const Lanes closed = (down & ours).Exceeds(stops_down.Without(ours));
  Lanes beyond = stops_down | stops_down >> Lanes(kOneStep);
  beyond = beyond | beyond >> Lanes(kTwoSteps);
  beyond = beyond | beyond >> Lanes(kFourSteps);

  return (flips_up | (down & closed).Without(beyond)).Union();
}

inline int Board::FinalMargin() const {
  const int ours = Count(own);
  const int theirs = Count(foe);
  if (ours == theirs) return 0;
  return ours > theirs ? kSquares - 2 * theirs : 2 * ours - kSquares;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
