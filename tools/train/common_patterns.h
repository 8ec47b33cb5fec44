#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/train/replay.h"

namespace qiyuan::train {

// The patterns that get a weight, in ascending order: those of the most moves in the training
// games, as far as the model has room. Of two patterns played equally often, both are in or out.
absl::StatusOr<std::vector<PatternKey>> CommonPatterns(std::span<const SelfPlayedGame> games,
                                                       const ReplayJob& job);

}  // namespace qiyuan::train
