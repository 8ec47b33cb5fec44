// The evaluation and the policy, as training sees them.

#pragma once

#include "eval/learn/knowledge.h"
#include "eval/shogi/state.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

FeatureVector DescribeState(const State& state);
// Of a quiet move.
FeatureVector DescribePromise(const State& state, Move move);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
