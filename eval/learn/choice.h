// What an actor or a critic is shown.

#pragma once

#include <algorithm>
#include <cassert>
#include <initializer_list>
#include <span>
#include <vector>

#include "eval/learn/network_weights.h"

namespace qiyuan {

// An input for each combination of a few small numbers. One that is out of range counts as the
// nearest that is not.
template <int... kSizes>
struct InputBlock {
  constexpr int end() const { return first + (kSizes * ...); }
  constexpr Input operator()(auto... numbers) const {
    int index = 0;
    ((index = index * kSizes + std::clamp(static_cast<int>(numbers), 0, kSizes - 1)), ...);
    return first + index;
  }

  int first;
};

// How many of the marks the value reaches.
constexpr int Grade(float value, std::initializer_list<float> marks) {
  int grade = 0;
  for (const float mark : marks) grade += value >= mark ? 1 : 0;
  return grade;
}

// The inputs of a position, and then those of each option in it. A network rates an option from
// both, and adds that to its hand-made base. A critic is shown one option.
class Choice {
 public:
  static constexpr std::size_t kMostInputs = 1024;  // Of the position, and of each option.

  void Begin(int bucket) {
    bucket_ = bucket;
    used_ = 0;
    options_.clear();
    MakeRoom();
  }
  void BeginOption(float base) {
    options_.push_back({used_, base});
    MakeRoom();
  }
  void Add(Input input) {
    assert(used_ < inputs_.size());
    inputs_[used_++] = input;
  }

  int bucket() const { return bucket_; }
  int size() const { return static_cast<int>(options_.size()); }
  float base(int option) const { return options_[option].base; }
  std::span<const Input> shared() const { return {inputs_.data(), options_.front().first}; }
  std::span<const Input> own(int option) const {
    const std::size_t end = option + 1 < size() ? options_[option + 1].first : used_;
    return {inputs_.data() + options_[option].first, inputs_.data() + end};
  }

 private:
  struct Option {
    std::size_t first;
    float base;
  };

  void MakeRoom() {
    if (used_ + kMostInputs > inputs_.size()) inputs_.resize(2 * (used_ + kMostInputs));
  }

  int bucket_ = 0;
  std::vector<Input> inputs_;
  std::size_t used_ = 0;
  std::vector<Option> options_;
};

// Each option's base, plus `unit` times the output of the network, which has one view or is empty.
void Rate(const NetworkWeights& network, const Choice& choice, float unit,
          std::span<float> ratings);

}  // namespace qiyuan
