#pragma once

#include <cassert>
#include <cstdint>
#include <iterator>
#include <utility>

#include "rules/common/hashing.h"

namespace qiyuan {

// SplitMix64. Deals, openings and searches must repeat from a seed on every platform, which
// neither Abseil's generators nor the standard distributions promise.
class Rng {
 public:
  explicit constexpr Rng(std::uint64_t seed) : state_(Mix(seed)) {}

  constexpr std::uint64_t Next() { return Mix(state_ += kGoldenRatio64); }

  // Uniform in [0, bound).
  constexpr int Below(int bound) {
    assert(bound > 0);
    return static_cast<int>((Next() >> 32) * static_cast<std::uint64_t>(bound) >> 32);
  }

  // Uniform in [0, 1).
  constexpr double Unit() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

  template <typename Range>
  auto Pick(const Range& items) {
    return items[Below(static_cast<int>(std::size(items)))];
  }

  template <typename Range>
  void Shuffle(Range&& items) {
    for (int left = static_cast<int>(std::size(items)); left > 1; --left) {
      std::swap(items[left - 1], items[Below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace qiyuan
