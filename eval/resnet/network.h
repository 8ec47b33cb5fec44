#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "eval/resnet/kernels.h"
#include "eval/resnet/model.h"

namespace qiyuan::resnet {

// Cells go row by row from the top left.
struct Inputs {
  std::vector<std::uint32_t> cells;  // A bit for each plane but the first, which is always set.
  std::array<float, kGlobalInputs> globals = {};
};

// For the seat to move.
struct Outputs {
  // Logits for each cell, and last for the pass. The second kind, which a model may lack, favours
  // moves that turn out better than expected.
  std::vector<float> policy;
  std::vector<float> optimistic_policy;
  std::vector<float> ownership;       // From 1 to -1.
  std::array<float, 3> outcome = {};  // Logits of a win, a loss and no result.
  float score_mean = 0;
  float score_stdev = 0;
  float lead = 0;  // The change of komi that would make the game even.
  // These are -1 if the model has none.
  float time_left = -1;
  float value_error = -1;
  float score_error = -1;
};

// A model with its filters, which are made when a size of board first needs them. Thread-safe.
class Network {
 public:
  explicit Network(Model model) : model_(std::move(model)) {}

  const Model& model() const { return model_; }
  const std::vector<Filter>& FiltersFor(int size) const;

 private:
  Model model_;
  mutable std::array<std::once_flag, 2> made_;
  mutable std::array<std::vector<Filter>, 2> filters_;
};

// One thread's way through a network, for boards of one size.
class Runner {
 public:
  Runner(std::shared_ptr<const Network> network, int size);

  int size() const { return size_; }
  const Model& model() const { return network_->model(); }
  // The fewest boards that make each reading of the weights worth its time.
  int BatchSize() const;
  std::vector<Outputs> Run(std::span<const Inputs> batch);

 private:
  enum class Head { kPolicy, kValue };

  Planes PlanesAt(std::size_t depth, int channels, int boards);
  void AddPlane(int plane, int cell, float* board) const;
  void RunStem(const Inputs& inputs, float* board) const;
  Planes Apply(const Layer& layer, Planes from, std::size_t depth);
  void RunBlocks(const std::vector<Block>& blocks, Planes trunk, std::size_t depth);
  std::vector<float> AddPooledBias(const Pooling& pooling, Planes planes, int board) const;
  std::vector<float> Pooled(const Norm& norm, Planes planes, int board, Head head) const;
  void RunPolicyHead(Planes heads, std::vector<Outputs>& outputs);
  void RunValueHead(Planes heads, std::vector<Outputs>& outputs);

  std::shared_ptr<const Network> network_;
  const std::vector<Filter>* filters_;
  int size_;
  std::vector<float> stamps_;       // By plane: what one set cell adds to the cells around it.
  std::vector<float> empty_board_;  // What the first plane gives.
  std::deque<AlignedVector<float>> planes_;  // The trunk, then what is nested in it.
  Scratch scratch_;
};

}  // namespace qiyuan::resnet
