// What follows from a tournament's history without anybody playing.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/tournament/tournament.h"

namespace qiyuan::tournament {

// The next stage or round, or a forfeit by one who has withdrawn. Nothing while results are
// awaited, and at the end. It is a pure function, so every shard and every resumed run agrees.
std::optional<Entry> NextEntry(const Tournament& tournament);

bool IsOver(const Tournament& tournament);

// A warning for each rematch or second bye that a Swiss could not avoid, past the first `known`
// tables.
std::vector<std::string> Rematches(const Tournament& tournament, std::size_t known);

}  // namespace qiyuan::tournament
