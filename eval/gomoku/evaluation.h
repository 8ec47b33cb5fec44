#pragma once

#include "eval/gomoku/state.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// For the seat to move.
Score EvaluateState(const State& state);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
