#include "tools/train/fit/model.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "search/threads.h"

namespace qiyuan::train {

Model::Model(const FitJob& job, Rng rng)
    : training_(job.training),
      threads_(job.threads),
      width_(job.training.network.width),
      heads_(job.training, job.start, job.prior, rng, job.threads) {
  const NetworkWeights& start = job.start.network;
  if (width_ > 0) first_layer_.emplace(training_, start, job.prior.network, rng, threads_);
  if (training_.network.by_point) {
    point_layer_.emplace(training_, start, job.prior.network, rng, threads_);
  }
}

std::size_t Model::BatchSize() const {
  constexpr int kLeastForAThread = 512;
  const int for_table = std::clamp(training_.shape.terms / 40, 2048, 16384);
  return std::max(for_table, kLeastForAThread * threads_);
}

Errors Model::ErrorsOf(const Losses& losses) const {
  return {std::sqrt(losses.values.value()) * ErrorUnit(), losses.moves.value()};
}

Errors Model::Validate(ExampleList examples) {
  const Errors errors = ErrorsOf(Pass(examples, false));
  const double deviation = std::max(errors.value / ErrorUnit(), 0.01);
  value_weight_ = static_cast<float>(0.5 / (deviation * deviation));
  return errors;
}

Losses Model::Learn(ExampleList batch, Step step) {
  if (first_layer_) first_layer_->BeginBatch(batch.size());
  const Losses losses = Pass(batch, true);
  // Adam's mean squares start at zero.
  step.pace *= static_cast<float>(std::sqrt(1 - std::pow(Descent::kSquareMemory, ++steps_)));
  RunOnThreads(threads_, [&](int thread) {
    heads_.Descend(thread, step);
    if (first_layer_) first_layer_->Descend(thread, step);
    if (point_layer_) point_layer_->Descend(thread, step);
  });
  return losses;
}

Weights Model::Result() const {
  Weights weights = Weights::Blank(training_);
  weights.network = NetworkWeights::Zeroes(training_.network, training_.shape);
  heads_.Export(weights);
  if (first_layer_) first_layer_->Export(weights.network);
  if (point_layer_) point_layer_->Export(weights.network);
  return weights;
}

Losses Model::Pass(ExampleList batch, bool learns) {
  std::vector<Losses> parts(threads_);
  RunOnThreads(threads_, [&](int thread) {
    constexpr std::size_t kAhead = 3;
    constexpr int kLinesAhead = 8;
    Losses losses;
    PointLayer::Points points;
    const std::size_t end = batch.size() * (thread + 1) / threads_;
    for (std::size_t index = batch.size() * thread / threads_; index < end; ++index) {
      // Shuffled examples lie all over the memory.
      const auto* later = reinterpret_cast<const char*>(batch[std::min(index + kAhead, end - 1)]);
      for (int line = 0; line < kLinesAhead; ++line) __builtin_prefetch(later + 64 * line);
      PassExample(*batch[index], index, thread, learns, points, losses);
    }
    parts[thread] = losses;
  });
  Losses total;
  for (const Losses& part : parts) total += part;
  return total;
}

void Model::PassExample(const Example& example, std::size_t index, int thread, bool learns,
                        PointLayer::Points& points, Losses& losses) {
  alignas(64) std::int16_t sums[2][NetworkShape::kWidest];
  alignas(64) float views[2 * NetworkShape::kWidest];
  alignas(64) float slopes[2 * NetworkShape::kWidest];
  const bool needs_views = example.target || example.slope || training_.network.has_policy;
  const int sides = width_ > 0 && needs_views ? training_.shape.views : 0;
  for (int side = 0; side < sides; ++side) {
    first_layer_->Sum(example, side, {sums[side], width_});
    if (point_layer_) point_layer_->Add(example, side, {sums[side], width_}, points);
    Activate({sums[side], width_}, views + side * width_);
  }
  std::fill_n(slopes, sides * width_, 0);
  const Heads::Pass pass = {.example = example,
                            .views = {views, sides * width_},
                            .points = points.activations.data(),
                            .view_slopes = slopes,
                            .point_slopes = points.slopes.data(),
                            .gradient = learns ? heads_.GradientOf(thread) : nullptr};
  if (example.target) losses.values.Add(heads_.LearnValue(pass, *example.target, value_weight_));
  if (example.slope) heads_.LearnSlope(pass, *example.slope);
  if (!example.moves.empty()) losses.moves.Add(heads_.LearnMoves(pass));
  for (int side = 0; learns && side < sides; ++side) {
    const Sums view = {sums[side], width_};
    first_layer_->Note(thread, index, example, side, view, slopes + side * width_);
    if (point_layer_)
      point_layer_->Note(thread, example, side, view, slopes + side * width_, points);
  }
}

}  // namespace qiyuan::train
