#pragma once

#include "eval/dasanqi/features.h"
#include "rules/dasanqi/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

inline constexpr float kWinScale = 120;

// The hand-made part, for the seat to move. A stone is worth about 100.
Score EvaluatePosition(const Position& position, const Features& features);

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
