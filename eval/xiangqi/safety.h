#pragma once

#include "eval/xiangqi/attack_info.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// What the danger to its general costs `side`.
Score Danger(const Position& position, Seat side, const AttackInfo& own, const AttackInfo& enemy);

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
