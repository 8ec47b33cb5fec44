#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "eval/learn/weights.h"
#include "tools/train/fit/examples.h"

namespace qiyuan::train {

// Each is 0 if it is not learned.
struct Errors {
  double value = 0;  // The root mean square, in chances of winning or in the game's own units.
  double move = 0;   // The mean negative logarithm of the best move's chance.
};

struct FitProgress {
  struct Point {
    double epochs = 0;
    Errors training = {};  // Of the batches since the point before.
    Errors validation = {};
  };

  double epochs = 0;              // Done so far.
  std::vector<Point> curve = {};  // It starts before the first step, and ends after the last.
};

struct FitJob {
  const TrainingSettings& training;  // Its network is the one to fit.
  const Weights& start;
  const Weights& prior;  // What the fit is drawn towards, as by a normal distribution.
  std::uint64_t seed = 0;
  int threads = 1;
};

// Fits a table and a network by Adam. On one kind of processor, the same seed and threads give the
// same weights. `go_on` hears of each step and can cancel it.
absl::StatusOr<Weights> Fit(ExampleSource& source, const FitJob& job,
                            const std::function<bool(const FitProgress&)>& go_on);

}  // namespace qiyuan::train
