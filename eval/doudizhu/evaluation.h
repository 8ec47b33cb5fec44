#pragma once

#include <array>

#include "eval/doudizhu/splitter.h"
#include "eval/doudizhu/weights.h"
#include "rules/doudizhu/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// The position must be in the card play.
std::array<int, kDealFeatures> DescribeDeal(const Position& position, Splitter& splitter);

// The log-odds that the landlord wins, in hundredths.
Score LandlordLead(const Position& position, Splitter& splitter);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
