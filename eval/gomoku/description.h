// The evaluation and the appeal of moves as sums, for training.

#pragma once

#include "eval/gomoku/state.h"
#include "eval/learn/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

Description DescribeState(const State& state);
Description DescribeAppeal(const State& state, Move move);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
