// Whether the games tie the players together well enough to rate them.

#pragma once

#include <vector>

#include "tools/rating/sample.h"

namespace qiyuan::rating {

// Each player's group, numbered from 0. In a group, a chain of "scored against" leads from every
// player to every other. Finite ratings exist only within one.
std::vector<int> ScoringGroups(const std::vector<Contest>& contests, int players);

// One draw for each pair that has met. With these, all who are linked at all form one group.
std::vector<Contest> VirtualDraws(const std::vector<Contest>& contests);

}  // namespace qiyuan::rating
