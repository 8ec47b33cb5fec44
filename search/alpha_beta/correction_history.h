#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "search/alpha_beta/knowledge.h"
#include "search/knowledge.h"

namespace qiyuan {

// By how much searches have beaten the evaluation in positions that share a key.
class CorrectionHistory {
 public:
  static constexpr int kCounterLimit = 1024;

  int Sum(Seat mover, const CorrectionKeys& keys) const {
    int sum = 0;
    for (const HashKey key : keys) sum += counters_[IndexOf(mover, key)];
    return sum;
  }

  void Update(Seat mover, const CorrectionKeys& keys, Score error, int depth) {
    const int step = std::clamp(error * depth / 8, -kCounterLimit / 4, kCounterLimit / 4);
    for (const HashKey key : keys) {
      std::int16_t& counter = counters_[IndexOf(mover, key)];
      counter += step - counter * std::abs(step) / kCounterLimit;
    }
  }

 private:
  static constexpr int kIndexBits = 15;

  static std::size_t IndexOf(Seat mover, HashKey key) {
    return key >> (64 - kIndexBits) ^ mover % 2;
  }

  std::vector<std::int16_t> counters_ = std::vector<std::int16_t>(1 << kIndexBits);
};

}  // namespace qiyuan
