#include "tools/train/fit/fitter.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "rules/common/status.h"
#include "search/threads.h"
#include "tools/train/fit/model.h"

namespace qiyuan::train {
namespace {

using Array = Model::Array;

constexpr float kNetworkStep = 0.0025F;
constexpr float kNetworkDecay = 0.05F;
// With only millions of positions, a network that is not drawn hard to zero learns their noise.
constexpr double kNetworkSpread = 0.03;
constexpr std::size_t kLeastStepsAnEpoch = 50;

// Part number `part` of so many nearly equal ones.
template <typename T>
std::span<const T> Part(std::span<const T> items, std::size_t part, std::size_t parts) {
  const std::size_t first = items.size() * part / parts;
  return items.subspan(first, items.size() * (part + 1) / parts - first);
}

struct Batch {
  Batch PartOf(std::size_t part, std::size_t parts) const {
    return {Part(values, part, parts), Part(choices, part, parts)};
  }

  std::span<const Example> values;
  std::span<const Choice> choices;
};

struct Losses {
  void operator+=(const Losses& more) {
    values += more.values;
    choices += more.choices;
  }

  double values = 0;
  double choices = 0;
};

class Fitter {
 public:
  Fitter(const TrainingSettings& training, const Weights& start, Rng& rng, int threads)
      : training_(training),
        model_(training, rng),
        prior_(model_.StartFrom(start)),
        mean_(Array::Zero(model_.numbers().size())),
        square_(mean_),
        gradients_(threads, mean_) {}

  // A batch costs about as much to learn from as a step costs to take, or more.
  std::size_t StepsAnEpoch(std::size_t examples) const {
    const std::size_t batch = std::clamp<std::size_t>(mean_.size() / 40, 2048, 16384);
    return std::max(examples / batch, kLeastStepsAnEpoch);
  }

  Errors ErrorsOf(const Losses& losses, const Batch& batch) const {
    const auto mean = [](double sum, std::size_t count) { return count > 0 ? sum / count : 0; };
    return {std::sqrt(mean(losses.values, batch.values.size())) * ErrorUnit(),
            mean(losses.choices, batch.choices.size())};
  }
  Errors Measure(const Batch& batch) { return ErrorsOf(Pass(batch, false), batch); }

  // The noise of the targets decides how much the data count beside the prior.
  void SetNoise(const Errors& errors) {
    const double deviation = std::max(errors.value / ErrorUnit(), 0.01);
    value_weight_ = static_cast<float>(0.5 / (deviation * deviation));
  }

  // `pace` is the share of the first step's size. The batch is one of `batches` in an epoch.
  Losses Step(const Batch& batch, std::size_t batches, float pace) {
    const Losses losses = Pass(batch, true);
    ++steps_;
    const Eigen::Index table = model_.table_size();
    const Eigen::Index network = mean_.size() - table;
    const auto pull = [&](double spread) {
      return static_cast<float>(1 / (batches * spread * spread));
    };
    gradients_[0].head(table) +=
        pull(training_.fitting.spread) * (model_.numbers() - prior_).head(table);
    gradients_[0].tail(network) += pull(kNetworkSpread) * (model_.numbers() - prior_).tail(network);
    RunOnThreads(Threads(), [&](int thread) {
      Descend(0, table, thread, pace * static_cast<float>(training_.fitting.step), 0);
      Descend(table, mean_.size(), thread, pace * kNetworkStep, kNetworkDecay);
    });
    model_.Clip();
    return losses;
  }

  Weights Result() const { return model_.Quantised(); }

 private:
  int Threads() const { return static_cast<int>(gradients_.size()); }
  double ErrorUnit() const { return training_.certainty ? training_.scale : 1; }

  Losses Pass(const Batch& batch, bool learns) {
    std::vector<Losses> parts(Threads());
    RunOnThreads(Threads(), [&](int thread) {
      constexpr std::size_t kAhead = 4;
      Array* gradient = learns ? &gradients_[thread] : nullptr;
      const auto [values, choices] = batch.PartOf(thread, Threads());
      Losses losses;
      for (std::size_t index = 0; index < values.size(); ++index) {
        // Shuffled examples point all over the memory.
        const Example& later = values[std::min(index + kAhead, values.size() - 1)];
        __builtin_prefetch(later.terms);
        __builtin_prefetch(later.inputs);
        losses.values += model_.Learn(values[index], value_weight_, gradient);
      }
      for (const Choice choice : choices) losses.choices += model_.Learn(choice, 1, gradient);
      parts[thread] = losses;
    });
    Losses total;
    for (const Losses& part : parts) total += part;
    return total;
  }

  // Adam (Kingma and Ba, 2015), on this thread's share of the numbers from `begin` to `end`.
  void Descend(Eigen::Index begin, Eigen::Index end, int thread, float step, float decay) {
    constexpr float kMeanMemory = 0.9F;
    constexpr float kSquareMemory = 0.999F;
    // Also keeps the averages of unused numbers from becoming denormal, which is slow.
    constexpr float kTiny = 1e-12F;
    const Eigen::Index first = begin + (end - begin) * thread / Threads();
    const Eigen::Index size = begin + (end - begin) * (thread + 1) / Threads() - first;
    auto gradient = gradients_[0].segment(first, size);
    for (int other = 1; other < Threads(); ++other) {
      gradient += gradients_[other].segment(first, size);
      gradients_[other].segment(first, size).setZero();
    }
    auto mean = mean_.segment(first, size);
    auto square = square_.segment(first, size);
    auto numbers = model_.numbers().segment(first, size);
    mean = kMeanMemory * mean + (1 - kMeanMemory) * (gradient + kTiny);
    square = kSquareMemory * square + (1 - kSquareMemory) * (gradient.square() + kTiny);
    const auto warmth = static_cast<float>(std::sqrt(1 - std::pow(kSquareMemory, steps_)));
    numbers -=
        step * (warmth * mean * square.rsqrt() + decay * (numbers - prior_.segment(first, size)));
    gradient.setZero();
  }

  const TrainingSettings& training_;
  Model model_;
  const Array prior_;  // What each number is drawn towards.
  Array mean_;
  Array square_;
  std::vector<Array> gradients_;  // One for each thread.
  float value_weight_ = 1;
  int steps_ = 0;
};

// The same weights, with a table that ends in these patterns.
Weights WithPatterns(const Weights& weights, const TrainingSettings& training,
                     const std::vector<PatternKey>& patterns) {
  Weights moved = weights;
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

absl::StatusOr<Weights> Fit(Corpus& corpus, const TrainingSettings& training, const Weights& start,
                            std::uint64_t seed, int threads,
                            const std::function<bool(const FitProgress&)>& go_on) {
  const Batch fitted = {corpus.training.values, corpus.training.choices};
  const Batch validation = {corpus.validation.values, corpus.validation.choices};
  if (corpus.training.size() == 0 || corpus.validation.size() == 0) {
    return BadInput("there are too few games to fit and validate; play at least 20");
  }
  Rng rng(seed);
  TrainingSettings with_patterns = training;
  with_patterns.shape.terms += static_cast<int>(corpus.patterns.size());
  Fitter fitter(with_patterns, WithPatterns(start, training, corpus.patterns), rng, threads);
  const std::size_t steps = fitter.StepsAnEpoch(corpus.training.size());
  FitProgress progress = {.validation = fitter.Measure(validation)};
  for (int epoch = 0; epoch < training.fitting.epochs; ++epoch) {
    rng.Shuffle(corpus.training.values);
    rng.Shuffle(corpus.training.choices);
    fitter.SetNoise(progress.validation);
    Losses losses;
    for (std::size_t step = 0; step < steps; ++step) {
      progress.epochs = epoch + static_cast<double>(step) / steps;
      if (!go_on(progress)) return absl::CancelledError("interrupted");
      const double pace =
          (1 + std::cos(std::numbers::pi * progress.epochs / training.fitting.epochs)) / 2;
      losses += fitter.Step(fitted.PartOf(step, steps), steps, static_cast<float>(pace));
    }
    progress.training = fitter.ErrorsOf(losses, fitted);
    progress.validation = fitter.Measure(validation);
  }
  progress.epochs = training.fitting.epochs;
  go_on(progress);
  Weights weights = fitter.Result();
  weights.patterns = corpus.patterns;
  return weights;
}

}  // namespace qiyuan::train
