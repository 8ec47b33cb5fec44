#pragma once

#include <array>
#include <cassert>
#include <cmath>
#include <cstdint>

#include "rules/go/point.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// The size and liberties of a chain of stones, as four running totals in one word: stones,
// liberties, the liberties' sum and the sum of their squares. The sums name the last two liberties
// without a list or a walk, and any change is one addition.
class Chain {
 public:
  int stones() const { return static_cast<int>(totals_ >> kStonesShift); }
  int liberties() const { return Field(0, kSumShift); }

  Point OnlyLiberty() const {
    assert(liberties() == 1);
    return Sum();
  }
  // Of a chain with two liberties.
  Point OtherLiberty(Point liberty) const { return Sum() - liberty; }
  std::array<Point, 2> BothLiberties() const {
    assert(liberties() == 2);
    const int gap_squared = 2 * Field(kSquaresShift, kStonesShift) - Sum() * Sum();
    const int gap = static_cast<int>(std::sqrt(static_cast<float>(gap_squared)));
    return {(Sum() - gap) / 2, (Sum() + gap) / 2};
  }

  void AddStones(int count) { totals_ += static_cast<std::uint64_t>(count) << kStonesShift; }
  // Adds the liberty once, or takes it away (-1), or does nothing (0), without a branch.
  void CountLiberty(Point point, int times) {
    const auto wide = static_cast<std::uint64_t>(point);
    totals_ += (1 | wide << kSumShift | wide * wide << kSquaresShift) * times;
  }

  bool operator==(const Chain&) const = default;

 private:
  static constexpr int kSumShift = 9;
  static constexpr int kSquaresShift = 27;
  static constexpr int kStonesShift = 54;

  int Field(int from, int to) const {
    return static_cast<int>(totals_ >> from & ((1U << (to - from)) - 1));
  }
  int Sum() const { return Field(kSumShift, kSquaresShift); }

  std::uint64_t totals_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
