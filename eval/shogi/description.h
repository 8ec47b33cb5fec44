// The evaluation and the policy, as training sees them.

#pragma once

#include "eval/learn/knowledge.h"
#include "eval/shogi/state.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

Description DescribeState(const State& state);
// Of a quiet move.
Description DescribePromise(const State& state, Move move);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
