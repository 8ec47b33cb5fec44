#pragma once

#include "rules/dasanqi/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// For the seat to move. A stone is worth about 100.
Score EvaluatePosition(const Position& position);

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
