// What the fitter learns from.

#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/player/learner.h"
#include "search/memory.h"

namespace qiyuan::train {

struct Candidate {
  std::span<const Term> terms;
  float base;
  MoveOutputs outputs;
};

// A TrainingSample, packed. What its spans point to follows it in memory.
struct Example {
  std::span<const Term> terms = {};
  std::array<std::span<const Input>, 2> inputs = {};
  std::span<const PointInputs> points = {};
  std::span<const Candidate> moves = {};  // The best one first.
  float base = 0;
  // The chance of winning, or the margin over the settings' scale.
  std::optional<float> target = {};
  std::optional<float> slope = {};  // In its place: that of some loss, at the network's output.
  std::array<int, 2> kings = {};
  int bucket = 0;
};

using ExampleList = std::span<const Example* const>;

// For each pattern that has a weight, its place in the table.
using PatternTerms = absl::flat_hash_map<PatternKey, int>;

class ExampleStore {
 public:
  // The patterns outlive this.
  ExampleStore(std::size_t memory, const NetworkShape& network, const PatternTerms& patterns);

  // Unless there is nothing to learn from it. A store that is full takes more memory.
  void Add(const TrainingSample& sample, std::optional<float> target);
  void Clear();
  // It leaves room for the rest of a piece.
  bool IsFull() const { return used_ > memory_ - memory_ / 32; }
  ExampleList examples() const { return examples_; }

 private:
  template <typename T>
  T* Allocate(std::size_t count);
  template <typename T>
  std::span<const T> Keep(const std::vector<T>& items);
  std::span<const Term> KeepTerms(const FeatureVector& description);

  const std::size_t memory_;
  const bool is_alone_;
  const PatternTerms& patterns_;
  const std::unique_ptr<void, decltype(&DeleteHugePages)> pages_;
  std::pmr::monotonic_buffer_resource arena_;
  std::size_t used_ = 0;
  std::vector<const Example*> examples_;
  std::vector<Term> terms_;
};

class ExampleSource {
 public:
  struct Chunk {
    ExampleList examples;  // Shuffled.
    double share;          // Of an epoch.
    bool ends_epoch;
  };

  virtual ~ExampleSource() = default;

  // Whose weights end the table, in ascending order.
  virtual const std::vector<PatternKey>& patterns() const = 0;
  virtual ExampleList validation() const = 0;
  // It lasts until the next call.
  virtual Chunk Next() = 0;
};

}  // namespace qiyuan::train
