#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/chinese_checkers/course.h"
#include "eval/learn/knowledge.h"
#include "rules/chinese_checkers/position.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// The learned part of an army's cost: a weight for each piece's place, and for each two pieces'
// places and the way from one to the other. Pairs are what ladders and stragglers are made of.
class Formation {
 public:
  static constexpr int kUnit = 8;
  static constexpr int kSpan = 2 * kReach + 1;
  static constexpr int kTerms = kPlaces * kPlaces + kSpan * kSpan;

  // Adds the terms of the seat's cost, times `sign`.
  static void Describe(const Position& position, Seat seat, int sign, std::vector<Term>& terms);

  explicit Formation(const Weights& weights);

  int Cost(const Position& position, Seat seat) const;

 private:
  std::array<std::array<std::int16_t, kPlaces>, kPlaces> pairs_;  // A piece pairs with itself too.
};

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
