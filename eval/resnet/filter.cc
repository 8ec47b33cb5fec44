#include "eval/resnet/filter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace qiyuan::resnet {
namespace {

using Taps = std::array<float, 3>;

// Toom and Cook's matrix G: the filter as a polynomial at each point, over Lagrange's denominator.
std::vector<Taps> FilterTransform(int tile) {
  if (tile == 1) return {{1, 0, 0}};
  const std::vector<float> points =
      tile == 3 ? std::vector<float>{0, 1, -1, 2}
                : std::vector<float>{0, kNearPoint, -kNearPoint, kFarPoint, -kFarPoint};
  std::vector<Taps> rows;
  for (const float point : points) {
    float denominator = 1;
    for (const float other : points) denominator *= other == point ? 1 : point - other;
    rows.push_back({1 / denominator, point / denominator, point * point / denominator});
  }
  rows.push_back({0, 0, 1});
  return rows;
}

// One term's weights, by input and padded output.
std::vector<float> TermOf(const Convolution& convolution, const Taps& down, const Taps& across) {
  std::vector<float> term(convolution.inputs * Padded(convolution.outputs));
  for (int tap = 0; tap < convolution.width * convolution.width; ++tap) {
    const float factor = down[tap / 3] * across[tap % 3];
    const float* weights = convolution.Row(tap, 0);
    if (factor == 0) continue;
    for (std::size_t index = 0; index < term.size(); ++index)
      term[index] += factor * weights[index];
  }
  return term;
}

// For each output, the weight that the integer 1 stands for.
std::vector<float> StepsOf(const std::vector<float>& term, int inputs, int outputs) {
  std::vector<float> sums(outputs);
  std::vector<float> steps(outputs, std::numeric_limits<float>::min());
  for (int input = 0; input < inputs; ++input) {
    for (int output = 0; output < outputs; ++output) {
      const float size = std::abs(term[input * outputs + output]);
      sums[output] += size;
      steps[output] = std::max(steps[output], size / std::numeric_limits<std::int16_t>::max());
    }
  }
  // Rounding may add to each weight.
  const int largest_sum = std::numeric_limits<std::int32_t>::max() / kLargestInput - inputs;
  for (int output = 0; output < outputs; ++output)
    steps[output] = std::max(steps[output], sums[output] / largest_sum);
  return steps;
}

}  // namespace

Filter::Filter(const Convolution& convolution, int wanted_tile)
    : tile(convolution.width == 1 ? 1 : wanted_tile),
      inputs(Padded(convolution.inputs)),
      outputs(Padded(convolution.outputs)),
      weights(static_cast<std::size_t>(terms()) * inputs * outputs) {
  const std::vector<Taps> transform = FilterTransform(tile);
  std::int16_t* packed = weights.data();
  for (const Taps& down : transform) {
    for (const Taps& across : transform) {
      const std::vector<float> term = TermOf(convolution, down, across);
      const std::vector<float> steps = StepsOf(term, convolution.inputs, outputs);
      for (int input = 0; input < convolution.inputs; ++input) {
        for (int group = 0; group < outputs; group += kChannelStep) {
          std::int16_t* pairs = packed + group * inputs + input / 2 * 2 * kChannelStep + input % 2;
          for (int output = group; output < group + kChannelStep; ++output, pairs += 2) {
            const float weight = term[input * outputs + output] / steps[output];
            *pairs = static_cast<std::int16_t>(weight + std::copysign(0.5F, weight));
          }
        }
      }
      scales.insert(scales.end(), steps.begin(), steps.end());
      packed += inputs * outputs;
    }
  }
}

}  // namespace qiyuan::resnet
