// What captures win, by material alone.

#pragma once

#include "eval/shogi/state.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr Score kMaterial[kKinds] = {0, 90,  280, 320, 450, 750, 880, 520,
                                            0, 480, 480, 490, 510, 950, 1200};

constexpr Score Material(Kind kind) { return kMaterial[kind]; }

// One side loses the piece and the other gains it, unpromoted.
constexpr Score CaptureValue(Kind kind) { return Material(kind) + Material(Unpromoted(kind)); }

// What the move wins before any answer.
inline Score Gain(const Position& position, Move move) {
  const Score capture = CaptureValue(position.KindAt(move.to()));
  if (!move.promotes()) return capture;
  const Kind kind = position.KindAt(move.from());
  return capture + Material(Promoted(kind)) - Material(kind);
}

// Whether the move wins at least `threshold` once both sides have taken on its square, cheapest
// piece first, for as long as it pays. Promotions by the later captures are left out.
bool SeeAtLeast(const State& state, Move move, Score threshold);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
