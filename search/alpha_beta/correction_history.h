#pragma once

#include <algorithm>
#include <vector>

#include "search/alpha_beta/history.h"

namespace qiyuan {

// By how much searches have beaten the evaluation in positions that share a key. `last_moves` is a
// key of the two moves before.
class CorrectionHistory {
 public:
  static constexpr int kCounterLimit = 1024;

  int Sum(Seat mover, const CorrectionKeys& keys, HashKey last_moves) const {
    int sum = counters_[IndexOf(mover, last_moves)].value();
    for (const HashKey key : keys) sum += counters_[IndexOf(mover, key)].value();
    return sum;
  }

  void Update(Seat mover, const CorrectionKeys& keys, HashKey last_moves, Score error, int depth) {
    const int step = std::clamp(error * depth / 8, -kCounterLimit / 4, kCounterLimit / 4);
    counters_[IndexOf(mover, last_moves)].Add(step);
    for (const HashKey key : keys) counters_[IndexOf(mover, key)].Add(step);
  }

 private:
  using Counter = HistoryCounter<kCounterLimit>;
  static constexpr int kIndexBits = 17;

  static std::size_t IndexOf(Seat mover, HashKey key) {
    return key >> (64 - kIndexBits) ^ mover % 2;
  }

  std::vector<Counter> counters_ = std::vector<Counter>(1 << kIndexBits);
};

}  // namespace qiyuan
