#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/match/engine_settings.h"

namespace qiyuan::train {

struct TuningPlan {
  std::string spec = {};
  KeyValues engine = {};               // Limits and options, as after a match's -each.
  std::string start = {};              // A value of the option `tuning`.
  std::vector<std::string> only = {};  // If none, all parameters but those that are 0.
  int rounds = 1000;
  int threads = 1;
  std::uint64_t seed = 0;
  bool json = false;
};

// Plays a round of games for each of SPSA's trials. Prints where it got to, also if interrupted.
absl::Status Tune(const TuningPlan& plan);

}  // namespace qiyuan::train
