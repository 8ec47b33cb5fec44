#pragma once

#include "eval/doudizhu/policy.h"
#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// How often the seat to call wins as the landlord, when sampled deals are played out.
float ChanceAsLandlord(const View& view, Policy& policy, Rng& rng);

// The call for that chance, with `stake` the highest bid so far.
Move CallFor(float chance, int stake);

// A call from the cost of the hand alone, for playouts.
Move QuickCall(const Position& position, Splitter& splitter);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
