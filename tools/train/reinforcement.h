#pragma once

#include "absl/status/status.h"
#include "tools/train/run.h"

namespace qiyuan::train {

// Makes the generation's candidate by reinforcement: the best weights' agent plays itself, and
// learns from each batch of games before it plays the next. No game is stored.
absl::Status ReinforceCandidate(Run& run);

}  // namespace qiyuan::train
