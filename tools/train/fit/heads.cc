#include "tools/train/fit/heads.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/container/inlined_vector.h"
#include "eval/learn/network.h"

namespace qiyuan::train {
namespace {

constexpr float kOutputStep = 0.004F;
constexpr float kDenseStep = 0.002F;
constexpr double kOutputSpread = 0.1;
constexpr double kLayerSpread = 0.3;
// The engine rounds a dense layer's units down.
constexpr float kMeanRounding = 0.5F / NetworkWeights::kActivationOne;

std::size_t WholeVectors(std::size_t size) {
  return (size + NetworkShape::kWidthStep - 1) / NetworkShape::kWidthStep *
         NetworkShape::kWidthStep;
}

void AddToTable(std::span<const Term> terms, float slope, float* gradient) {
  for (const Term term : terms) gradient[term.index()] += slope * static_cast<float>(term.count());
}

}  // namespace

Heads::Heads(const TrainingSettings& training, const Weights& start, const Weights& prior, Rng& rng,
             int threads)
    : training_(training),
      width_(training.network.width),
      size_(WholeVectors(training.shape.terms)),
      outputs_(Place(2 * width_, training.shape.buckets)),
      policy_(Place(width_, training.network.has_policy ? training.shape.move_outputs : 0)),
      layers_(PlaceLayers()),
      parameters_(size_),
      gradients_(threads, parameters_.values) {
  const bool keeps_layers =
      start.network.shape.layers == training.network.layers && start.network.shape.width <= width_;
  for (std::size_t index = 0; !keeps_layers && index + 1 < layers_.size(); ++index) {
    constexpr float kBias = 0.3F;
    const Matrix& layer = layers_[index];
    for (std::size_t place = layer.first; place < layer.Bias(0); ++place) {
      parameters_.values[place] =
          static_cast<float>((2 * rng.Unit() - 1) / std::sqrt(layer.inputs));
    }
    std::fill_n(&parameters_.values[layer.Bias(0)], layer.outputs, kBias);
  }
  Take(start, parameters_.values);
  Take(prior, parameters_.prior);
}

Heads::Matrix Heads::Place(int inputs, int outputs) {
  const Matrix matrix = {size_, inputs, outputs};
  size_ = WholeVectors(matrix.Bias(outputs));
  return matrix;
}

std::vector<Heads::Matrix> Heads::PlaceLayers() {
  std::vector<Matrix> layers;
  int below = 2 * width_;
  for (const int units : training_.network.layers) {
    layers.push_back(Place(below, units));
    below = Layer::Padded(units);
  }
  if (!layers.empty()) layers.push_back(Place(below, training_.shape.buckets));
  return layers;
}

// Calls `visit(place, number, one)` for each of these weights' numbers that has a place here.
void Heads::ForEachNumber(auto& weights, const auto& visit) const {
  for (std::size_t term = 0; term < weights.table.size(); ++term)
    visit(term, weights.table[term], 1);
  auto& network = weights.network;
  const int width = network.shape.width;
  if (width == 0 || width > width_ || (network.shape.by_king && !training_.network.by_king)) return;
  const auto widened = [&](int unit) { return unit / width * width_ + unit % width; };
  for (int unit = 0; unit < std::ssize(network.outputs); ++unit) {
    visit(outputs_.first + widened(unit), network.outputs[unit], NetworkWeights::kWeightOne);
  }
  const auto visit_layer = [&](auto& layer, const Matrix& matrix, bool follows_views) {
    for (int output = 0; output < std::min(layer.outputs(), matrix.outputs); ++output) {
      visit(matrix.Bias(output), layer.biases[output], Network::kOutputOne);
      for (int input = 0; input < layer.inputs; ++input) {
        visit(matrix.Row(output) + (follows_views ? widened(input) : input),
              layer.weights[layer.PlaceOf(output, input)], NetworkWeights::kWeightOne);
      }
    }
  };
  visit_layer(network.policy, policy_, true);
  if (layers_.empty() || network.shape.layers != training_.network.layers) return;
  for (std::size_t index = 0; index < network.layers.size(); ++index) {
    visit_layer(network.layers[index], layers_[index], index == 0);
  }
  visit_layer(network.value, layers_.back(), false);
}

void Heads::Take(const Weights& weights, AlignedNumbers<float>& numbers) const {
  ForEachNumber(weights, [&](std::size_t place, auto number, float one) {
    numbers[place] = static_cast<float>(number) / one;
  });
}

void Heads::Export(Weights& weights) const {
  ForEachNumber(weights, [&]<typename Number>(std::size_t place, Number& number, float one) {
    number = static_cast<Number>(std::lround(parameters_.values[place] * one));
  });
}

float Heads::TableSum(std::span<const Term> terms) const {
  float sum = 0;
  for (const Term term : terms) {
    sum += parameters_.values[term.index()] * static_cast<float>(term.count());
  }
  return sum;
}

float Heads::Output(const Matrix& layer, int output, const float* inputs) const {
  const float* numbers = parameters_.values.data();
  return numbers[layer.Bias(output)] +
         Dot(std::span(inputs, layer.inputs), numbers + layer.Row(output));
}

void Heads::Backpropagate(const Matrix& layer, int output, float slope, const float* inputs,
                          float* input_slopes, float* gradient) const {
  // The outputs have no biases in a file.
  if (&layer != &outputs_) gradient[layer.Bias(output)] += slope;
  AddScaled(std::span(inputs, layer.inputs), slope, gradient + layer.Row(output));
  AddScaled(std::span(&parameters_.values[layer.Row(output)], layer.inputs), slope, input_slopes);
}

float Heads::DenseOutput(const Pass& pass, HiddenUnits& units) const {
  const float* inputs = pass.views.data();
  for (std::size_t index = 0; index + 1 < layers_.size(); ++index) {
    std::fill_n(units[index].begin(), NetworkShape::kWidthStep, 0);
    for (int unit = 0; unit < layers_[index].outputs; ++unit) {
      units[index][unit] =
          std::clamp(Output(layers_[index], unit, inputs) - kMeanRounding, 0.0F, 1.0F);
    }
    inputs = units[index].data();
  }
  return Output(layers_.back(), pass.example.bucket, inputs);
}

void Heads::LearnDense(const Pass& pass, const HiddenUnits& units, float slope) const {
  HiddenUnits slopes = {};
  std::size_t index = layers_.size() - 2;
  Backpropagate(layers_.back(), pass.example.bucket, slope, units[index].data(),
                slopes[index].data(), pass.gradient);
  do {
    const float* inputs = index > 0 ? units[index - 1].data() : pass.views.data();
    float* input_slopes = index > 0 ? slopes[index - 1].data() : pass.view_slopes;
    for (int unit = 0; unit < layers_[index].outputs; ++unit) {
      if (units[index][unit] <= 0 || units[index][unit] >= 1) continue;
      Backpropagate(layers_[index], unit, slopes[index][unit], inputs, input_slopes, pass.gradient);
    }
  } while (index-- > 0);
}

float Heads::LearnValue(const Pass& pass, float target, float weight) const {
  const Example& example = pass.example;
  const float per_term = 1 / (training_.scale * static_cast<float>(training_.value_unit));
  float lead = example.base / training_.scale + TableSum(example.terms) * per_term;
  HiddenUnits units;
  if (width_ > 0) lead += Output(outputs_, example.bucket, pass.views.data());
  if (!layers_.empty()) lead += DenseOutput(pass, units);
  const float guess = training_.certainty ? lead : 1 / (1 + std::exp(-lead));
  const float error = guess - target;
  if (pass.gradient == nullptr) return error * error;

  const float slope = 2 * weight * error * (training_.certainty ? 1 : guess * (1 - guess));
  AddToTable(example.terms, slope * per_term, pass.gradient);
  if (width_ > 0) {
    Backpropagate(outputs_, example.bucket, slope, pass.views.data(), pass.view_slopes,
                  pass.gradient);
  }
  if (!layers_.empty()) LearnDense(pass, units, slope);
  return error * error;
}

float Heads::LearnMoves(const Pass& pass) const {
  const std::span<const Candidate> moves = pass.example.moves;
  const auto unit = static_cast<float>(training_.move_unit);
  const auto outputs_of = [&](const Candidate& move) {
    return std::span(move.outputs.data(), policy_.outputs > 0 ? move.outputs.size() : 0);
  };
  absl::InlinedVector<float, 64> chances;
  for (const Candidate& move : moves) {
    float logit = (move.base + TableSum(move.terms)) / unit;
    for (const int output : outputs_of(move)) logit += Output(policy_, output, pass.views.data());
    chances.push_back(logit);
  }
  const float top = std::ranges::max(chances);
  float total = 0;
  for (float& chance : chances) total += chance = std::exp(chance - top);
  for (std::size_t index = 0; pass.gradient != nullptr && index < moves.size(); ++index) {
    const float slope = chances[index] / total - (index == 0 ? 1.0F : 0.0F);
    AddToTable(moves[index].terms, slope / unit, pass.gradient);
    for (const int output : outputs_of(moves[index])) {
      Backpropagate(policy_, output, slope, pass.views.data(), pass.view_slopes, pass.gradient);
    }
  }
  return -std::log(std::max(chances[0] / total, std::numeric_limits<float>::min()));
}

void Heads::Descend(int thread, const Step& step) {
  const std::size_t dense = layers_.empty() ? size_ : layers_.front().first;
  const auto descent = [&](double size, double spread, float limit = kLargestNetworkWeight) {
    return Descent{step.pace * static_cast<float>(size), Step::Pull(step.share, spread), limit};
  };
  const TrainingSettings::Fitting& table = training_.fitting;
  DescendPart(0, outputs_.first, thread,
              descent(table.step, table.spread, std::numeric_limits<std::int16_t>::max()));
  DescendPart(outputs_.first, policy_.first, thread, descent(kOutputStep, kOutputSpread));
  DescendPart(policy_.first, dense, thread, descent(kOutputStep, kLayerSpread));
  DescendPart(dense, size_, thread, descent(kDenseStep, kLayerSpread));
}

void Heads::DescendPart(std::size_t begin, std::size_t end, int thread, const Descent& descent) {
  const auto bound = [&](std::size_t part) {
    return begin + WholeVectors((end - begin) * part / gradients_.size());
  };
  const std::size_t first = bound(thread);
  const std::size_t size = bound(thread + 1) - first;
  if (size == 0) return;
  for (std::size_t other = 1; other < gradients_.size(); ++other) {
    AddScaled({&gradients_[other][first], size}, 1, &gradients_[0][first]);
    std::fill_n(&gradients_[other][first], size, 0);
  }
  train::Descend(descent, {&gradients_[0][first], size}, parameters_, first);
}

}  // namespace qiyuan::train
