// The second stage of a generation.

#pragma once

#include "absl/status/statusor.h"
#include "tools/train/run.h"

namespace qiyuan::train {

// That of the best weights so far, or the game's usual one, with what the plan adds.
absl::StatusOr<NetworkShape> CandidateShape(Run& run);

// Writes the candidate, and as it goes a page with the errors.
absl::Status FitCandidate(Run& run);

}  // namespace qiyuan::train
