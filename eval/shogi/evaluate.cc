#include "eval/shogi/evaluate.h"

#include <algorithm>

#include "eval/shogi/features.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

[[gnu::flatten]] Appraisal Appraise(const State& state) {
  Appraisal appraisal = {};
  for (const Color color : {kBlack, kWhite}) {
    Sum features;
    Sum danger;
    Features(state, color, features, danger).DescribeAll();
    const int penalty = std::max(danger.total, 0) * danger.total / kDangerScale;
    const Score value = state.placed_value(color) + features.total - penalty;
    appraisal.lead += color == state.mover() ? value : -value;
    appraisal.danger[color] = danger.total;
  }
  return appraisal;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
