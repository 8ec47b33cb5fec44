// People's game records, as games to learn the order of moves from.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "tools/train/game_file.h"

namespace qiyuan::train {

using KnownGames = absl::flat_hash_set<std::string>;  // By their moves.

// Visits the records of the game that `spec` names, whatever their options, until `visit` returns
// false. Those in `known` are skipped, and the others added to it. Every move counts as the best,
// with a score of 0. A folder's files are read in an order that is fixed but unlike that of their
// names, so that any number of them is a fair sample. Returns how many records were of no use.
absl::StatusOr<int> VisitRecordedGames(const std::vector<std::string>& paths,
                                       const std::string& spec, KnownGames& known,
                                       const std::function<bool(SelfPlayedGame game)>& visit);

}  // namespace qiyuan::train
