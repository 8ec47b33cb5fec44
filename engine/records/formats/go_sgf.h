#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/interface/game.h"
#include "engine/records/formats/sgf.h"
#include "engine/records/record_builder.h"

namespace qiyuan::records {

// Dictates a game of Go, up to `moves` moves, which are played as leniently as a GUI's. The record
// gives the size and, if it can, the komi. Its RU counts only if the builder has no hint of Go.
absl::Status ReadGoNodes(const std::vector<SgfNode>& nodes, int moves, RecordBuilder& builder);

// The same as a game, with the other options of `rules`.
absl::StatusOr<std::unique_ptr<Game>> GoFromSgf(const std::vector<SgfNode>& nodes,
                                                const GameSpec& rules, int moves);

}  // namespace qiyuan::records
