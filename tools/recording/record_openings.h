#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/match/opening.h"

namespace qiyuan {

// Whether the file holds game records rather than an opening on each line.
bool HoldsRecords(const std::string& path);

// The first `max_plies` moves of each game, for a game such as `start`; fewer if the game would
// otherwise be over.
absl::StatusOr<std::vector<Opening>> ReadRecordOpenings(const std::string& path, const Game& start,
                                                        int max_plies);

}  // namespace qiyuan
