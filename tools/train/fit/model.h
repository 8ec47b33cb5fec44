#pragma once

#include <Eigen/Core>

#include "eval/learn/weights.h"
#include "rules/common/rng.h"
#include "tools/train/corpus.h"

namespace qiyuan::train {

// The learned evaluation in floating point, with its gradients. Its numbers lie in one array, in
// the order of Weights: the table, the rows, the outputs.
class Model {
 public:
  using Array = Eigen::ArrayXf;

  // The table starts at zero, and the network at random.
  Model(const TrainingSettings& training, Rng& rng);

  // Takes over a table of this size, and a network that is no wider. Added units start silent.
  // Returns the numbers that were taken over, with zeroes for the rest.
  Array StartFrom(const Weights& weights);

  // Each returns its loss: the squared error, or the negative logarithm of the best move's chance.
  // With a `gradient`, they add that of `weight` times the loss to it.
  float Learn(const Example& example, float weight, Array* gradient) const;
  float Learn(Choice choice, float weight, Array* gradient) const;

  // Keeps the network within what its quantised form can hold.
  void Clip();
  Weights Quantised() const;

  Array& numbers() { return numbers_; }
  Eigen::Index table_size() const { return rows_; }

 private:
  using Layer = Eigen::Array<float, Eigen::Dynamic, 1, 0, Weights::kWidest>;

  float TableSum(const Example& example) const;
  static void AddToTable(const Example& example, float slope, Array& gradient);
  Layer Hidden(const Example& example, int side) const;
  void AddToNetwork(const Example& example, int side, const Layer& hidden, float slope,
                    Array& gradient) const;

  Eigen::Index RowOf(int input) const { return rows_ + input * width_; }
  Eigen::Index OutputsOf(const Example& example, int side) const {
    return outputs_ + (2 * example.bucket + side) * width_;
  }

  const TrainingSettings& training_;
  const Eigen::Index width_;
  const Eigen::Index rows_;  // Where these parts start.
  const Eigen::Index outputs_;
  Array numbers_;
};

}  // namespace qiyuan::train
