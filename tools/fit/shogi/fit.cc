#include "tools/fit/shogi/fit.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>

#include "tools/fit/shogi/gradient.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr int kFirstPositional = offsetof(Weights, king_square) / sizeof(Weight);
constexpr std::size_t kBatch = 512;
constexpr float kFirstStep = 2;
// How far from zero a weight other than material is expected to be.
constexpr float kSpread = 40;

void Report(std::span<const Sample> samples, const Vector& weights, std::ostream& log) {
  Vector unused = {};
  double value = 0;
  double policy = 0;
  for (const Sample& sample : samples) {
    value += LearnValue(sample, weights, unused);
    policy += LearnPolicy(sample, weights, unused);
  }
  log << "value error " << value / samples.size() << ", policy " << policy / samples.size() << '\n';
}

// Kingma and Ba, 2015.
class Adam {
 public:
  void Step(const Vector& gradient, float size, Vector& weights) {
    const float warmth = 1 - std::pow(0.999F, ++steps_);
    for (int i = 0; i < kWeightCount; ++i) {
      mean_[i] = std::lerp(mean_[i], gradient[i], 0.1F);
      square_[i] = std::lerp(square_[i], gradient[i] * gradient[i], 0.001F);
      weights[i] -= size * mean_[i] / (std::sqrt(square_[i] / warmth) + 1e-9F);
    }
  }

 private:
  Vector mean_ = {};
  Vector square_ = {};
  int steps_ = 0;
};

}  // namespace

Weights FitWeights(const std::vector<Sample>& samples, int epochs, std::ostream& log) {
  auto rounded = std::bit_cast<std::array<Weight, kWeightCount>>(kWeights);
  Vector weights;
  std::ranges::copy(rounded, weights.begin());
  std::vector<int> order(samples.size() * 19 / 20);
  std::iota(order.begin(), order.end(), 0);
  const auto held_out = std::span(samples).subspan(order.size());
  log << samples.size() << " positions\n";
  Report(held_out, weights, log);

  Rng rng(1);
  Adam adam;
  const float pull = kBatch / (kSpread * kSpread * order.size());
  for (int epoch = 0; epoch < epochs; ++epoch) {
    rng.Shuffle(order);
    for (std::size_t first = 0; first + kBatch <= order.size(); first += kBatch) {
      Vector gradient = {};
      for (int i = kFirstPositional; i < kWeightCount; ++i) gradient[i] = pull * weights[i];
      for (const int index : std::span(order).subspan(first, kBatch)) {
        LearnValue(samples[index], weights, gradient);
        LearnPolicy(samples[index], weights, gradient);
      }
      const float progress = (epoch + static_cast<float>(first) / order.size()) / epochs;
      adam.Step(gradient, kFirstStep * (1 - progress), weights);
    }
  }
  for (float& weight : weights) weight = std::round(weight);
  Report(held_out, weights, log);
  std::ranges::copy(weights, rounded.begin());
  return std::bit_cast<Weights>(rounded);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
