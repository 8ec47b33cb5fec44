#include "tools/train/fit/fitter.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "rules/common/status.h"
#include "tools/train/fit/model.h"

namespace qiyuan::train {
namespace {

constexpr double kLeastStepsAnEpoch = 50;
constexpr int kCurvePoints = 20;
constexpr double kPaceOfARefit = 0.15;

// Part number `part` of so many nearly equal ones.
ExampleList Part(ExampleList items, std::size_t part, std::size_t parts) {
  const std::size_t first = items.size() * part / parts;
  return items.subspan(first, items.size() * (part + 1) / parts - first);
}

bool CanGrowInto(const NetworkShape& shape, const NetworkShape& wanted) {
  return shape.width <= wanted.width && shape.by_king <= wanted.by_king &&
         shape.by_point <= wanted.by_point;
}

// What a fit can take over from these weights, with a table that ends in these patterns.
Weights Inheritance(const Weights& weights, const TrainingSettings& training,
                    const std::vector<PatternKey>& patterns) {
  Weights moved = weights;
  if (!CanGrowInto(weights.network.shape, training.network)) moved.network = {};
  moved.table.resize(training.shape.terms);
  for (const PatternKey key : patterns) {
    const auto found = std::ranges::lower_bound(weights.patterns, key);
    const bool is_known = found != weights.patterns.end() && *found == key;
    moved.table.push_back(
        is_known ? weights.table[training.shape.terms + (found - weights.patterns.begin())]
                 : std::int16_t{0});
  }
  return moved;
}

}  // namespace

absl::StatusOr<Weights> Fit(ExampleSource& source, const FitJob& job,
                            const std::function<bool(const FitProgress&)>& go_on) {
  if (source.validation().empty()) {
    return BadInput(
        "there is too little to fit and validate; it takes 20 games with scores or results");
  }
  TrainingSettings training = job.training;
  training.shape.terms += static_cast<int>(source.patterns().size());
  Model model({training, Inheritance(job.start, job.training, source.patterns()),
               Inheritance(job.prior, job.training, source.patterns()), job.seed, job.threads});
  const int epochs = training.fitting.epochs;
  const bool is_refit = training.network.width > 0 && training.network == job.start.network.shape;
  const double first_pace = training.fitting.pace.value_or(is_refit ? kPaceOfARefit : 1);
  FitProgress progress;
  Losses losses;
  const auto add_point = [&] {
    progress.curve.push_back({progress.epochs, model.ErrorsOf(std::exchange(losses, {})),
                              model.Validate(source.validation())});
  };
  for (int epoch = 0; epoch < epochs;) {
    const auto [examples, share, ends_epoch] = source.Next();
    const auto steps = std::max<std::size_t>(examples.size() / model.BatchSize(),
                                             1 + std::lround(share * kLeastStepsAnEpoch));
    for (std::size_t step = 0; step < steps; ++step) {
      const double done = progress.epochs / epochs;
      if (done * kCurvePoints >= static_cast<double>(progress.curve.size())) add_point();
      if (!go_on(progress)) return absl::CancelledError("interrupted");
      const double step_share = share / static_cast<double>(steps);
      progress.epochs += step_share;
      const auto pace =
          static_cast<float>(first_pace * (1 + std::cos(std::numbers::pi * done)) / 2);
      losses += model.Learn(Part(examples, step, steps), {pace, step_share, progress.epochs});
    }
    epoch += ends_epoch ? 1 : 0;
  }
  progress.epochs = epochs;
  add_point();
  go_on(progress);
  Weights weights = model.Result();
  weights.patterns = source.patterns();
  weights.actor = job.start.actor;
  weights.critic = job.start.critic;
  return weights;
}

}  // namespace qiyuan::train
