// The `greedy` baseline's scores. It is a yardstick, so they never change.

#pragma once

#include "rules/junqi/flip_view.h"
#include "rules/junqi/view.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

double ScoreGreedily(const View& view, Move move);
double ScoreGreedily(const FlipView& view, Move move);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
