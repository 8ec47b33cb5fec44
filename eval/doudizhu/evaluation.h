#pragma once

#include "eval/doudizhu/splitter.h"
#include "rules/doudizhu/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// The log-odds that the landlord wins, in hundredths. The position must be in the card play.
Score LandlordLead(const Position& position, Splitter& splitter);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
