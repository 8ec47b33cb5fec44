#pragma once

#include <array>

#include "eval/shogi/state.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// The evaluation without a network.
struct HandEvaluation {
  Score lead;                 // For the side to move, in hundredths of a pawn.
  std::array<int, 2> danger;  // The sum of its signs, for each king.
};

HandEvaluation EvaluateByHand(const State& state);
// Those alone, for a network that needs no more.
std::array<int, 2> DangersOf(const State& state);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
