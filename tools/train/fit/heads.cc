#include "tools/train/fit/heads.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "absl/container/inlined_vector.h"
#include "eval/learn/network.h"
#include "search/chances.h"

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

using MoveNumbers = absl::InlinedVector<float, 64>;

// Returns the loss of the softmax, where the first move is the best.
float TurnLogitsIntoSlopes(MoveNumbers& numbers) {
  Softmax(numbers);
  const float loss = -std::log(std::max(numbers[0], std::numeric_limits<float>::min()));
  numbers[0] -= 1;
  return loss;
}

}  // namespace

Heads::Heads(const TrainingSettings& training, const Weights& start, const Weights& prior, Rng& rng,
             int threads)
    : training_(training),
      width_(training.network.width),
      size_(WholeVectors(training.shape.terms)),
      outputs_(Place(training.shape.views * width_, training.shape.buckets)),
      policy_(PlacePolicy()),
      layers_(PlaceLayers()),
      parameters_(size_),
      gradients_(threads, parameters_.values) {
  const bool keeps_layers = start.network.shape.layers == training.network.layers;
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

Heads::Matrix Heads::PlacePolicy() {
  const NetworkShape& network = training_.network;
  if (network.by_point) return Place(Layer::Padded(network.layers.back()), 2 * width_);
  return Place(width_, network.has_policy ? training_.shape.move_outputs : 0);
}

std::vector<Heads::Matrix> Heads::PlaceLayers() {
  std::vector<Matrix> layers;
  int below = training_.shape.views * width_;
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
  const auto widened = [&](int unit) { return unit / width * width_ + unit % width; };
  for (int unit = 0; unit < std::ssize(network.outputs); ++unit) {
    visit(outputs_.first + widened(unit), network.outputs[unit], NetworkWeights::kWeightOne);
  }
  const auto visit_layer = [&](auto& layer, const Matrix& matrix, auto input_at, auto output_at) {
    for (int output = 0; output < std::min(layer.outputs(), matrix.outputs); ++output) {
      visit(matrix.Bias(output_at(output)), layer.biases[output], Network::kOutputOne);
      for (int input = 0; input < layer.inputs; ++input) {
        visit(matrix.Row(output_at(output)) + input_at(input),
              layer.weights[layer.PlaceOf(output, input)], NetworkWeights::kWeightOne);
      }
    }
  };
  const std::identity same;
  if (!training_.network.by_point) visit_layer(network.policy, policy_, same, same);
  if (layers_.empty() || network.shape.layers != training_.network.layers) return;
  visit_layer(network.layers[0], layers_[0], widened, same);
  for (std::size_t index = 1; index < network.layers.size(); ++index) {
    visit_layer(network.layers[index], layers_[index], same, same);
  }
  visit_layer(network.value, layers_.back(), same, same);
  if (network.shape.by_point) visit_layer(network.policy, policy_, same, widened);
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

void Heads::AllOutputs(const Matrix& layer, const float* inputs, std::span<float> outputs) const {
  Dots(std::span(inputs, layer.inputs), &parameters_.values[layer.first], outputs);
  for (const float* bias = &parameters_.values[layer.Bias(0)]; float& output : outputs)
    output += *bias++;
}

void Heads::Backpropagate(const Matrix& layer, int output, float slope, const float* inputs,
                          float* input_slopes, float* gradient) const {
  // The outputs have no biases in a file.
  if (&layer != &outputs_) gradient[layer.Bias(output)] += slope;
  AddScaled(std::span(inputs, layer.inputs), slope, gradient + layer.Row(output));
  AddScaled(std::span(&parameters_.values[layer.Row(output)], layer.inputs), slope, input_slopes);
}

const float* Heads::Propagate(const Pass& pass, HiddenUnits& units) const {
  const float* inputs = pass.views.data();
  for (std::size_t index = 0; index + 1 < layers_.size(); ++index) {
    std::fill_n(units[index].begin(), NetworkShape::kWidthStep, 0);
    const std::span outputs(units[index].data(), layers_[index].outputs);
    AllOutputs(layers_[index], inputs, outputs);
    for (float& unit : outputs) unit = std::min(std::max(unit - kMeanRounding, 0.0F), 1.0F);
    inputs = units[index].data();
  }
  return inputs;
}

void Heads::LearnHidden(const Pass& pass, const HiddenUnits& units, Units slopes) const {
  for (std::size_t index = layers_.size() - 1; index-- > 0;) {
    const float* inputs = index > 0 ? units[index - 1].data() : pass.views.data();
    Units below = {};
    float* input_slopes = index > 0 ? below.data() : pass.view_slopes;
    for (int unit = 0; unit < layers_[index].outputs; ++unit) {
      if (units[index][unit] <= 0 || units[index][unit] >= 1) continue;
      Backpropagate(layers_[index], unit, slopes[unit], inputs, input_slopes, pass.gradient);
    }
    slopes = below;
  }
}

float Heads::LearnValue(const Pass& pass, float target, float weight) const {
  const Example& example = pass.example;
  const float per_term = 1 / (training_.scale * static_cast<float>(training_.value_unit));
  float lead = example.base / training_.scale + TableSum(example.terms) * per_term;
  HiddenUnits units;
  if (width_ > 0) lead += Output(outputs_, example.bucket, pass.views.data());
  const float* last = Propagate(pass, units);
  if (!layers_.empty()) lead += Output(layers_.back(), example.bucket, last);
  const float guess = training_.certainty ? lead : 1 / (1 + std::exp(-lead));
  const float error = guess - target;
  if (pass.gradient == nullptr) return error * error;

  const float slope = 2 * weight * error * (training_.certainty ? 1 : guess * (1 - guess));
  AddToTable(example.terms, slope * per_term, pass.gradient);
  if (width_ > 0) LearnOutput(pass, units, slope);
  return error * error;
}

void Heads::LearnSlope(const Pass& pass, float slope) const {
  HiddenUnits units;
  Propagate(pass, units);
  LearnOutput(pass, units, slope);
}

void Heads::LearnOutput(const Pass& pass, const HiddenUnits& units, float slope) const {
  const int bucket = pass.example.bucket;
  Backpropagate(outputs_, bucket, slope, pass.views.data(), pass.view_slopes, pass.gradient);
  if (layers_.empty()) return;
  Units slopes = {};
  Backpropagate(layers_.back(), bucket, slope, units[layers_.size() - 2].data(), slopes.data(),
                pass.gradient);
  LearnHidden(pass, units, slopes);
}

float Heads::LearnMoves(const Pass& pass) const {
  if (training_.network.by_point) return LearnPoints(pass);
  const std::span<const Candidate> moves = pass.example.moves;
  const auto unit = static_cast<float>(training_.move_unit);
  const auto outputs_of = [&](const Candidate& move) {
    return std::span(move.outputs.data(), policy_.outputs > 0 ? move.outputs.size() : 0);
  };
  MoveNumbers numbers;
  for (const Candidate& move : moves) {
    float logit = (move.base + TableSum(move.terms)) / unit;
    for (const int output : outputs_of(move)) logit += Output(policy_, output, pass.views.data());
    numbers.push_back(logit);
  }
  const float loss = TurnLogitsIntoSlopes(numbers);
  for (std::size_t index = 0; pass.gradient != nullptr && index < moves.size(); ++index) {
    AddToTable(moves[index].terms, numbers[index] / unit, pass.gradient);
    for (const int output : outputs_of(moves[index])) {
      Backpropagate(policy_, output, numbers[index], pass.views.data(), pass.view_slopes,
                    pass.gradient);
    }
  }
  return loss;
}

float Heads::LearnPoints(const Pass& pass) const {
  const std::span<const Candidate> moves = pass.example.moves;
  HiddenUnits units;
  const float* last = Propagate(pass, units);
  std::vector<float> weights(policy_.outputs);
  AllOutputs(policy_, last, weights);
  const auto place_of = [&](const Candidate& move) { return move.outputs[0] * weights.size(); };
  MoveNumbers numbers;
  for (const Candidate& move : moves) {
    numbers.push_back(move.base / static_cast<float>(training_.move_unit) +
                      Dot(weights, pass.points + place_of(move)));
  }
  const float loss = TurnLogitsIntoSlopes(numbers);
  if (pass.gradient == nullptr) return loss;

  std::vector<float> weight_slopes(weights.size());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const std::size_t place = place_of(moves[index]);
    AddScaled({pass.points + place, weights.size()}, numbers[index], weight_slopes.data());
    AddScaled(weights, numbers[index], pass.point_slopes + place);
  }
  Units slopes = {};
  for (int unit = 0; unit < policy_.outputs; ++unit) {
    Backpropagate(policy_, unit, weight_slopes[unit], last, slopes.data(), pass.gradient);
  }
  LearnHidden(pass, units, slopes);
  return loss;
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
