#pragma once

#include <string>
#include <vector>

#include "tools/match/opening.h"

namespace qiyuan {

// The book's lines of that many plies that end about level, each in a position of its own.
absl::StatusOr<std::vector<Opening>> ReadBookOpenings(const std::string& path, const Game& start,
                                                      int plies);

}  // namespace qiyuan
