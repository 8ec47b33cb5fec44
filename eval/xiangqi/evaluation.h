#pragma once

#include "rules/xiangqi/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// For the side to move. A horse is worth about 400.
Score Evaluation(const Position& position);

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
