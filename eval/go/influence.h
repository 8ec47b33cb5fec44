#pragma once

#include "rules/go/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::go {

inline constexpr Score kPointValue = 16;

// The mover's lead in area without any search, in kPointValue a point. An empty point goes to the
// nearest stones, and counts for less the further they are; chains short of liberties are
// discounted, and taken as lost if the mover can capture them.
Score EstimateLead(const Position& position);

}  // namespace qiyuan::inline QIYUAN_ISA::go
