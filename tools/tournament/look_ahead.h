// Whether a small field can go on being paired without a rematch.

#pragma once

#include <vector>

#include "tools/tournament/matching.h"

namespace qiyuan::tournament {

// `unmet` are the pairs that have not met before the round in which `partners` do. True also if
// the field is too large to find out.
bool LeavesRounds(const std::vector<Edge>& unmet, const std::vector<int>& partners, int rounds);

}  // namespace qiyuan::tournament
