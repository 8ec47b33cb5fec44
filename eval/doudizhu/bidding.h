#pragma once

#include <span>
#include <vector>

#include "eval/doudizhu/policy.h"
#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

struct Prospect {
  double points = 0;
  double chance = 0;  // Of winning.
};

// What each of the calls comes to on average, when the same plausible deals are played out.
std::vector<Prospect> ProspectsOf(std::span<const Move> calls, const View& view, Policy& policy,
                                  Rng& rng);

// A call from the cost of the hand alone, for playouts.
Move QuickCall(const Position& position, Splitter& splitter);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
