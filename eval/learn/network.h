// The NNUE. Each side's view of a position switches some inputs on, and the first layer is the sum
// of their rows.
//
// The sums follow the positions that are evaluated, not the moves that are played: a game compares
// the position with the one it evaluated last and reports the difference. Searches visit like
// positions in turn, so that is seldom more than two moves' worth, and it needs no stack, no undo
// and no work at nodes that are not evaluated.

#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "eval/learn/kernels.h"
#include "eval/learn/weights.h"
#include "rules/common/move_list.h"

namespace qiyuan {

struct InputChanges {
  // No position of any game has more inputs on.
  static constexpr int kCapacity = 255;

  MoveList<Input, kCapacity> on;
  MoveList<Input, kCapacity> off;
};

// A copy shares the weights. Thread-safe.
class Network {
 public:
  // What stands for 1 in the outputs of the dense layers and of the policy head.
  static constexpr int kOutputOne = NetworkWeights::kActivationOne * NetworkWeights::kWeightOne;
  // And in the whole network's output.
  static constexpr int kValueOne =
      NetworkWeights::kSumOne * NetworkWeights::kSumOne * NetworkWeights::kWeightOne;

  explicit Network(std::shared_ptr<const NetworkWeights> weights) : weights_(std::move(weights)) {}
  explicit Network(const std::shared_ptr<const Weights>& weights)
      : weights_(weights, &weights->network) {}

  const NetworkWeights& weights() const { return *weights_; }
  const NetworkShape& shape() const { return weights_->shape; }
  bool empty() const { return shape().width == 0; }
  // With every input off.
  Sums biases() const { return weights_->biases; }

  // Sets `sums` to `before` with these changes. `king` counts only in a network with king buckets.
  void Apply(const InputChanges& changes, int king, Sums before, std::int16_t* sums) const {
    const std::size_t first_row = shape().by_king ? king * weights_->inputs : 0;
    UpdateSums(before.data(), {sums, before.size()}, &weights_->rows[first_row * before.size()],
               {changes.on.begin(), changes.on.end()}, {changes.off.begin(), changes.off.end()});
  }

  // For the mover, where an output of 1 stands for `scale`.
  Score Value(Sums mover, Sums waiter, int bucket, int scale) const {
    return static_cast<Score>(Output(*weights_, mover, waiter, bucket) * scale / kValueOne);
  }
  // In a network of one view, `waiter` is empty.
  static std::int64_t Output(const NetworkWeights& network, Sums mover, Sums waiter, int bucket) {
    const std::int16_t* outputs = &network.outputs[(mover.size() + waiter.size()) * bucket];
    std::int64_t sum = WeighSums(mover, outputs);
    if (!waiter.empty()) sum += WeighSums(waiter, outputs + mover.size());
    if (network.layers.empty()) return sum;
    return sum + std::int64_t{kValueOne / kOutputOne} *
                     Propagate(network, mover.data(), waiter.data(), bucket);
  }
  std::int32_t DenseOutput(Sums mover, Sums waiter, int bucket) const {
    return Propagate(*weights_, mover.data(), waiter.data(), bucket);
  }
  void Policy(Sums mover, std::span<const MoveOutputs> moves, std::span<int> logits) const {
    RateMoves(*weights_, mover.data(), moves, logits.data());
  }

 private:
  std::shared_ptr<const NetworkWeights> weights_;
};

// The sums of so many views, for one thread. Each starts with every input off.
class Accumulators {
 public:
  Accumulators(Network network, int views)
      : network_(std::move(network)), width_(network_.shape().width), sums_(views * width_) {
    for (auto view = sums_.begin(); view != sums_.end();) {
      view = std::ranges::copy(network_.biases(), view).out;
    }
  }

  const Network& network() const { return network_; }
  Sums operator[](int view) const { return {&sums_[view * width_], width_}; }
  void Apply(const InputChanges& changes, int view, int king) {
    network_.Apply(changes, king, (*this)[view], &sums_[view * width_]);
  }

 private:
  Network network_;
  std::size_t width_;
  AlignedNumbers<std::int16_t> sums_;
};

}  // namespace qiyuan
