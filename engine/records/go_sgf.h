#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game.h"
#include "engine/records/sgf.h"

namespace qiyuan::records {

// A recorded game of Go after at most `moves` moves. The record gives the size and, if it can, the
// komi; the other options are those of `rules`. Moves are played as leniently as a GUI's.
absl::StatusOr<std::unique_ptr<Game>> GoFromSgf(const std::vector<SgfNode>& nodes,
                                                const GameSpec& rules, int moves);

}  // namespace qiyuan::records
