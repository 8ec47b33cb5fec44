// The first stage of a generation: getting its data.

#pragma once

#include "absl/status/status.h"
#include "tools/train/run.h"

namespace qiyuan::train {

// Plays the games that the generation still lacks, here or on Slurm, or takes them from records.
absl::Status GatherGames(Run& run);

// Adds the plan's data if it has any, and otherwise the games of the generations in its window.
absl::Status ListData(Run& run, DataSet& data);

}  // namespace qiyuan::train
