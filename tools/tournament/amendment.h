// Changing a result after pairings have been made from it.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "tools/tournament/tournament.h"

namespace qiyuan::tournament {

// The entries that make `change` to a result at `table`, and pair again whatever was decided by
// it: knockout rounds, play-offs and later stages. Swiss rounds stand. Refused if that would take
// away a result, with the games to clear first.
absl::StatusOr<std::vector<Entry>> Amendment(const Tournament& tournament, int table,
                                             const Entry& change);

// Refused if a result or a penalty would go with the pairings, with the steps to undo them first.
absl::Status CheckLosesNothing(const Tournament& tournament, Unpairing point);

}  // namespace qiyuan::tournament
