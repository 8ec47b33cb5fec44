#include "tools/train/fit/first_layer.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace qiyuan::train {
namespace {

constexpr float kRowStep = 0.005F;
// A king bucket's own rows have only to hold what differs from the shared ones.
constexpr double kKingsShareOfSpread = 0.4;

}  // namespace

FirstLayer::FirstLayer(const TrainingSettings& training, const NetworkWeights& start,
                       const NetworkWeights& prior, Rng& rng, int threads)
    : width_(training.network.width),
      inputs_(training.shape.inputs),
      kings_(training.network.by_king ? training.shape.king_buckets : 0),
      rows_(FirstRowOf(kings_)),
      spread_(training.fitting.row_spread),
      parameters_(rows_ * width_),
      rounded_(rows_ * width_),
      pulled_until_(rows_),
      users_(threads, std::vector<Views>(rows_)) {
  // Every unit starts between its limits, where it has a slope.
  constexpr float kSpread = 0.1F;
  constexpr float kBias = 0.3F;
  for (std::size_t index = 0; index < FirstRowOf(0) * width_; ++index) {
    parameters_.values[index] =
        kSpread * static_cast<float>(rng.Unit() - 0.5) + (index / width_ == inputs_ ? kBias : 0);
  }
  Take(start, parameters_.values);
  Take(prior, parameters_.prior);
  Quantise(parameters_.values, rounded_.data());
}

void FirstLayer::Take(const NetworkWeights& network, AlignedNumbers<float>& numbers) const {
  const std::size_t width = network.shape.width;
  const auto take = [&](Sums from, std::size_t first_row) {
    TakeRows(from, width, &numbers[first_row * width_], width_);
  };
  if (network.shape.by_king) take(std::vector<std::int16_t>(inputs_ * width), 0);
  take(network.rows, network.shape.by_king ? FirstRowOf(0) : 0);
  take(network.biases, inputs_);
}

void FirstLayer::Sum(const Example& example, int side, std::span<std::int16_t> sums) const {
  UpdateSums(&rounded_[inputs_ * width_], sums, rounded_.data(), example.inputs[side], {});
  if (kings_ == 0) return;
  UpdateSums(sums.data(), sums, &rounded_[FirstRowOf(example.kings[side]) * width_],
             example.inputs[side], {});
}

void FirstLayer::Note(int thread, std::size_t index, const Example& example, int side, Sums sums,
                      const float* slopes) {
  const auto view = static_cast<std::uint32_t>(2 * index + side);
  SlopesOfSums(sums, slopes, &slopes_[view * width_ / 2]);
  Views* users = users_[thread].data();
  users[inputs_].push_back(view);
  for (const Input input : example.inputs[side]) users[input].push_back(view);
  if (kings_ == 0) return;
  users += FirstRowOf(example.kings[side]);
  for (const Input input : example.inputs[side]) users[input].push_back(view);
}

void FirstLayer::Descend(int thread, const Step& step) {
  alignas(64) std::array<float, NetworkShape::kWidest> numbers = {};
  const std::span gradient(numbers.data(), width_);
  for (std::size_t row = thread; row < rows_; row += users_.size()) {
    bool is_used = false;
    for (std::vector<Views>& users : users_) {
      if (users[row].empty()) continue;
      is_used = true;
      AddSlopes(slopes_.data(), users[row], gradient);
      users[row].clear();
    }
    if (!is_used) continue;
    const float pull = Step::Pull(step.done - std::exchange(pulled_until_[row], step.done),
                                  row <= inputs_ ? spread_ : kKingsShareOfSpread * spread_);
    train::Descend({step.pace * kRowStep, pull, kLargestNetworkWeight}, gradient, parameters_,
                   row * width_);
    Quantise({&parameters_.values[row * width_], width_}, &rounded_[row * width_]);
  }
}

void FirstLayer::Export(NetworkWeights& network) const {
  const std::size_t shared = inputs_ * width_;
  std::copy_n(&rounded_[shared], width_, network.biases.begin());
  if (kings_ == 0) std::copy_n(rounded_.begin(), shared, network.rows.begin());
  for (int king = 0; king < kings_; ++king) {
    std::transform(&rounded_[0], &rounded_[shared], &rounded_[FirstRowOf(king) * width_],
                   &network.rows[king * shared], std::plus());
  }
}

}  // namespace qiyuan::train
