#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game.h"
#include "engine/records/scribe.h"
#include "engine/records/sgf.h"

namespace qiyuan::records {

// Dictates a game of Go, up to `moves` moves, which are played as leniently as a GUI's. The record
// gives the size and, if it can, the komi. Its RU counts only if the scribe has no hint of Go.
absl::Status ReadGoNodes(const std::vector<SgfNode>& nodes, int moves, Scribe& scribe);

// The same as a game, with the other options of `rules`.
absl::StatusOr<std::unique_ptr<Game>> GoFromSgf(const std::vector<SgfNode>& nodes,
                                                const GameSpec& rules, int moves);

}  // namespace qiyuan::records
