#pragma once

#include "eval/shogi/state.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// For the side to move, in hundredths of a pawn.
Score Evaluate(const State& state);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
