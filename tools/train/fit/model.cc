#include "tools/train/fit/model.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "tools/train/fit/rows.h"

namespace qiyuan::train {
namespace {

constexpr float kLargestNetworkWeight = float{Weights::kLargestOutput} / Weights::kOutputOne;

std::vector<std::int16_t> Rounded(const Eigen::Ref<const Model::Array>& numbers, float one) {
  constexpr float kLargest = std::numeric_limits<std::int16_t>::max();
  std::vector<std::int16_t> rounded;
  for (const float number : numbers) {
    rounded.push_back(std::lround(std::clamp(number * one, -kLargest, kLargest)));
  }
  return rounded;
}

}  // namespace

Model::Model(const TrainingSettings& training, Rng& rng)
    : training_(training),
      width_(training.shape.width),
      rows_(training.shape.terms),
      outputs_(RowOf(training.shape.inputs + 1)),
      numbers_(Array::Zero(outputs_ + training.shape.buckets * 2 * width_)) {
  // Every hidden unit starts between its limits, where it has a slope.
  constexpr float kSpread = 0.1F;
  constexpr float kBias = 0.3F;
  for (float& number : numbers_.tail(numbers_.size() - rows_)) {
    number = kSpread * static_cast<float>(rng.Unit() - 0.5);
  }
  numbers_.segment(RowOf(training.shape.inputs), width_) += kBias;
}

Model::Array Model::StartFrom(const Weights& weights) {
  Array taken = Array::Zero(numbers_.size());
  const auto take = [&](const std::vector<std::int16_t>& from, float one, Eigen::Index first,
                        Eigen::Index their_width, Eigen::Index our_width) {
    for (Eigen::Index index = 0; index < std::ssize(from); ++index) {
      const Eigen::Index place = first + index / their_width * our_width + index % their_width;
      taken[place] = numbers_[place] = static_cast<float>(from[index]) / one;
    }
  };
  take(weights.table, 1, 0, 1, 1);
  if (weights.width == 0 || weights.width > width_) return taken;
  numbers_.tail(numbers_.size() - outputs_).setZero();
  take(weights.rows, Weights::kHiddenOne, rows_, weights.width, width_);
  take(weights.outputs, Weights::kOutputOne, outputs_, weights.width, width_);
  return taken;
}

float Model::TableSum(const Example& example) const {
  float sum = 0;
  for (const Term term : example.Terms()) sum += numbers_[term.index()] * term.count();
  return sum;
}

void Model::AddToTable(const Example& example, float slope, Array& gradient) {
  for (const Term term : example.Terms()) gradient[term.index()] += slope * term.count();
}

Model::Layer Model::Hidden(const Example& example, int side) const {
  Layer sums = numbers_.segment(RowOf(training_.shape.inputs), width_);
  AddRows(&numbers_[rows_], example.View(side), {sums.data(), sums.data() + width_});
  return sums.max(0).min(1);
}

void Model::AddToNetwork(const Example& example, int side, const Layer& hidden, float slope,
                         Array& gradient) const {
  const Eigen::Index outputs = OutputsOf(example, side);
  gradient.segment(outputs, width_) += slope * hidden.square();
  const Layer slopes =
      2 * slope * numbers_.segment(outputs, width_) * hidden * (hidden < 1).cast<float>();
  gradient.segment(RowOf(training_.shape.inputs), width_) += slopes;
  AddToRows({slopes.data(), slopes.data() + width_}, example.View(side), &gradient[rows_]);
}

float Model::Learn(const Example& example, float weight, Array* gradient) const {
  const float per_term = 1 / (training_.scale * training_.value_unit);
  float lead = example.base / training_.scale + TableSum(example) * per_term;
  std::array<Layer, 2> hidden;
  const int sides = width_ > 0 ? 2 : 0;
  for (int side = 0; side < sides; ++side) {
    hidden[side] = Hidden(example, side);
    lead += (hidden[side].square() * numbers_.segment(OutputsOf(example, side), width_)).sum();
  }
  const float guess = training_.certainty ? lead : 1 / (1 + std::exp(-lead));
  const float error = guess - example.target;
  if (gradient != nullptr) {
    const float slope = 2 * weight * error * (training_.certainty ? 1 : guess * (1 - guess));
    AddToTable(example, slope * per_term, *gradient);
    for (int side = 0; side < sides; ++side) {
      AddToNetwork(example, side, hidden[side], slope, *gradient);
    }
  }
  return error * error;
}

float Model::Learn(Choice choice, float weight, Array* gradient) const {
  Array chances(choice.size());
  for (Eigen::Index move = 0; move < chances.size(); ++move) {
    chances[move] = (choice[move].base + TableSum(choice[move])) / training_.move_unit;
  }
  chances = (chances - chances.maxCoeff()).exp();
  chances /= chances.sum();
  const float loss = -std::log(std::max(chances[0], std::numeric_limits<float>::min()));
  chances[0] -= 1;
  for (Eigen::Index move = 0; gradient != nullptr && move < chances.size(); ++move) {
    AddToTable(choice[move], weight * chances[move] / training_.move_unit, *gradient);
  }
  return loss;
}

void Model::Clip() {
  auto network = numbers_.tail(numbers_.size() - rows_);
  network = network.max(-kLargestNetworkWeight).min(kLargestNetworkWeight);
}

Weights Model::Quantised() const {
  return {.width = static_cast<int>(width_),
          .table = Rounded(numbers_.head(rows_), 1),
          .rows = Rounded(numbers_.segment(rows_, outputs_ - rows_), Weights::kHiddenOne),
          .outputs = Rounded(numbers_.tail(numbers_.size() - outputs_), Weights::kOutputOne)};
}

}  // namespace qiyuan::train
