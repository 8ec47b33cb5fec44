#pragma once

#include <cstdint>
#include <optional>

#include "tools/train/fit/first_layer.h"
#include "tools/train/fit/fitter.h"
#include "tools/train/fit/heads.h"
#include "tools/train/fit/point_layer.h"

namespace qiyuan::train {

struct Mean {
  void Add(double more, std::int64_t many = 1) {
    sum += more;
    count += many;
  }
  double value() const { return count > 0 ? sum / static_cast<double>(count) : 0; }

  double sum = 0;
  std::int64_t count = 0;
};

struct Losses {
  void operator+=(const Losses& more) {
    values.Add(more.values.sum, more.values.count);
    moves.Add(more.moves.sum, more.moves.count);
  }

  Mean values;
  Mean moves;
};

// A table and a network, while they are fitted.
class Model {
 public:
  // The job's settings outlive this.
  explicit Model(const FitJob& job) : Model(job, Rng(job.seed)) {}

  // A batch costs about as much to learn from as a step costs to take, or more.
  std::size_t BatchSize() const;
  Errors ErrorsOf(const Losses& losses) const;
  // The noise of the targets that it finds decides how much the data count beside the prior.
  Errors Validate(ExampleList examples);
  Losses Learn(ExampleList batch, Step step);
  Weights Result() const;

 private:
  Model(const FitJob& job, Rng rng);

  double ErrorUnit() const { return training_.certainty ? training_.scale : 1; }
  Losses Pass(ExampleList batch, bool learns);
  void PassExample(const Example& example, std::size_t index, int thread, bool learns,
                   PointLayer::Points& points, Losses& losses);

  const TrainingSettings& training_;
  const int threads_;
  const std::size_t width_;
  Heads heads_;
  std::optional<FirstLayer> first_layer_;
  std::optional<PointLayer> point_layer_;
  float value_weight_ = 1;
  int steps_ = 0;
};

}  // namespace qiyuan::train
