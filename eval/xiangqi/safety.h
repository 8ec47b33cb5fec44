#pragma once

#include "eval/xiangqi/survey.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// What the danger to its general costs `side`.
Score Danger(const Position& position, Seat side, const Survey& own, const Survey& enemy);

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
