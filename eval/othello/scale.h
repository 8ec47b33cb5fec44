// What Othello's scores mean. Protocols read this too, so it is the same at every instruction
// level.

#pragma once

#include "search/score.h"

namespace qiyuan::disc_scale {

// An evaluation is the expected final margin in hundredths of a disc.
inline constexpr Score kDisc = 100;
inline constexpr Score kMaxGuess = 64 * kDisc;
// Added to the margin of a finished game, so that any sure win outranks every guess.
inline constexpr Score kCertainty = 10000;

constexpr Score OfFinalMargin(int discs) {
  if (discs == 0) return 0;
  return discs * kDisc + (discs > 0 ? kCertainty : -kCertainty);
}

// The margin that a guess or a finished game's score stands for.
constexpr double Discs(Score score) {
  if (score > kCertainty) score -= kCertainty;
  if (score < -kCertainty) score += kCertainty;
  return static_cast<double>(score) / kDisc;
}

}  // namespace qiyuan::disc_scale
