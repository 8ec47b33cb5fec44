// Names and results as an organiser types them.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/tournament/tournament.h"

namespace qiyuan::tournament {

// Case, width and spaces do not matter, unless they alone part two entrants.
absl::StatusOr<PlayerId> FindTyped(const Tournament& tournament, const std::string& name);
absl::StatusOr<int> SideOf(const Tournament& tournament, GameId id, const std::string& name);

// The rulings that `text` stands for, starting from `ruling`, which has the game. There are
// several for the score of a whole match, and none for a deal that everybody passed. `names_game`
// is false if only the table was given.
absl::StatusOr<std::vector<Ruling>> ReadResult(const Tournament& tournament,
                                               const std::string& text, Ruling ruling,
                                               bool names_game);

}  // namespace qiyuan::tournament
