#pragma once

#include "absl/status/status.h"
#include "tools/train/plan.h"

namespace qiyuan::train {

// For each generation that is not over: plays games with the best weights so far, fits a candidate,
// and keeps it if it wins a match against them.
absl::Status Train(const TrainingPlan& plan);

}  // namespace qiyuan::train
