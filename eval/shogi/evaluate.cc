#include "eval/shogi/evaluate.h"

#include <algorithm>

#include "eval/shogi/features.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

[[gnu::flatten]] Score ValueOfSide(const State& state, Color color) {
  Sum value;
  Sum danger;
  Features(state, color, value, danger).DescribeAll();
  const int penalty = std::max(danger.total, 0) * danger.total / kDangerScale;
  return state.placed_value(color) + value.total - penalty;
}

}  // namespace

Score Evaluate(const State& state) {
  const Score lead = ValueOfSide(state, state.mover()) - ValueOfSide(state, Other(state.mover()));
  return std::clamp(lead, -kMaxEvaluation, kMaxEvaluation);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
