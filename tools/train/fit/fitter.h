#pragma once

#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "eval/learn/weights.h"
#include "tools/train/corpus.h"

namespace qiyuan::train {

struct Errors {
  double value = 0;  // The root mean square, in chances of winning or in the game's own units.
  double move = 0;   // The mean negative logarithm of the best move's chance; 0 if not learned.
};

struct FitProgress {
  double epochs = 0;     // Done so far.
  Errors training = {};  // Both as of the last whole epoch, or before the first.
  Errors validation = {};
};

// Fits a table and a network by Adam, from `start` and drawn towards it as by a normal prior.
// The same seed and threads give the same weights. `go_on` hears of each step and can cancel it.
absl::StatusOr<Weights> Fit(Corpus& corpus, const TrainingSettings& training, const Weights& start,
                            std::uint64_t seed, int threads,
                            const std::function<bool(const FitProgress&)>& go_on);

}  // namespace qiyuan::train
