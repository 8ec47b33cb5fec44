#pragma once

#include "eval/gomoku/state.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// The lead that makes winning e times as likely as losing.
inline constexpr Score kWinScale = 200;

// For the seat to move.
Score EvaluateState(const State& state);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
