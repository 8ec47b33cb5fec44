#pragma once

#include <array>
#include <span>
#include <vector>

#include "eval/learn/weights.h"
#include "rules/common/rng.h"
#include "tools/train/fit/examples.h"
#include "tools/train/fit/kernels.h"
#include "tools/train/fit/step.h"

namespace qiyuan::train {

// All that turns an example into a value and into the chances of its moves, but for the network's
// first layer, while it is fitted: the table, the outputs, the dense layers and the policy head.
class Heads {
 public:
  // What one example goes through.
  struct Pass {
    const Example& example;
    std::span<const float> views;  // Their activations, the mover's first.
    const float* points;           // In a network by point, theirs: by point, view and unit.
    // These are added to. The gradient is null where nothing is learned.
    float* view_slopes;
    float* point_slopes;
    float* gradient;
  };

  // Both tables have the size that `training` gives. What `start` lacks begins silent.
  Heads(const TrainingSettings& training, const Weights& start, const Weights& prior, Rng& rng,
        int threads);

  float* GradientOf(int thread) { return gradients_[thread].data(); }
  // Each returns its loss: the squared error, or the negative logarithm of the best move's chance.
  // `weight` sets the one beside the other.
  float LearnValue(const Pass& pass, float target, float weight) const;
  float LearnMoves(const Pass& pass) const;
  // From the slope of the loss at the network's output.
  void LearnSlope(const Pass& pass, float slope) const;
  // Each thread takes its share of the numbers, once all have learned.
  void Descend(int thread, const Step& step);

  // The weights have this shape.
  void Export(Weights& weights) const;

 private:
  // Where a layer lies among the numbers: a row for each output, and then the biases.
  struct Matrix {
    std::size_t Row(int output) const { return first + static_cast<std::size_t>(output) * inputs; }
    std::size_t Bias(int output) const { return Row(outputs) + output; }

    std::size_t first = 0;
    int inputs = 0;
    int outputs = 0;
  };
  using Units = std::array<float, NetworkShape::kWidestLayer>;
  using HiddenUnits = std::array<Units, NetworkShape::kMostLayers>;

  Matrix Place(int inputs, int outputs);
  Matrix PlacePolicy();
  std::vector<Matrix> PlaceLayers();
  void ForEachNumber(auto& weights, const auto& visit) const;
  void Take(const Weights& weights, AlignedNumbers<float>& numbers) const;

  float TableSum(std::span<const Term> terms) const;
  float Output(const Matrix& layer, int output, const float* inputs) const;
  void AllOutputs(const Matrix& layer, const float* inputs, std::span<float> outputs) const;
  void Backpropagate(const Matrix& layer, int output, float slope, const float* inputs,
                     float* input_slopes, float* gradient) const;
  // Returns the units of the last dense layer.
  const float* Propagate(const Pass& pass, HiddenUnits& units) const;
  // From the slopes of those units.
  void LearnHidden(const Pass& pass, const HiddenUnits& units, Units slopes) const;
  void LearnOutput(const Pass& pass, const HiddenUnits& units, float slope) const;
  float LearnPoints(const Pass& pass) const;
  void DescendPart(std::size_t begin, std::size_t end, int thread, const Descent& descent);

  const TrainingSettings& training_;
  const int width_;
  std::size_t size_;  // The table comes first.
  const Matrix outputs_;
  const Matrix policy_;
  const std::vector<Matrix> layers_;  // The last gives the value.
  Parameters parameters_;
  std::vector<AlignedNumbers<float>> gradients_;  // One for each thread.
};

}  // namespace qiyuan::train
