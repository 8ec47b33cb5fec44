#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "search/knowledge.h"

namespace qiyuan {

// By how much searches have beaten the evaluation in positions that share a structure.
class Corrections {
 public:
  static constexpr int kCounterLimit = 1024;

  int Sum(Seat mover, const Structures& structures) const {
    int sum = 0;
    for (const HashKey structure : structures) sum += counters_[IndexOf(mover, structure)];
    return sum;
  }

  void Learn(Seat mover, const Structures& structures, Score error, int depth) {
    const int step = std::clamp(error * depth / 8, -kCounterLimit / 4, kCounterLimit / 4);
    for (const HashKey structure : structures) {
      std::int16_t& counter = counters_[IndexOf(mover, structure)];
      counter += step - counter * std::abs(step) / kCounterLimit;
    }
  }

 private:
  static constexpr int kIndexBits = 15;

  static std::size_t IndexOf(Seat mover, HashKey structure) {
    return structure >> (64 - kIndexBits) ^ mover % 2;
  }

  std::vector<std::int16_t> counters_ = std::vector<std::int16_t>(1 << kIndexBits);
};

}  // namespace qiyuan
