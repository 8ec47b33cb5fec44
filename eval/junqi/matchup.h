#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "eval/learn/knowledge.h"
#include "rules/junqi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// What one side has left.
struct Force {
  PerKind<std::uint8_t> counts = {};
  int strength = 0;  // By the hand-made evaluation.
};

// The learned part of the evaluation: what a piece is worth beyond its plain value, given what the
// enemy has left to beat it with or to lose to it. Like Balance, it grows as the armies shrink.
class Matchup {
 public:
  static constexpr int kTerms = 8 * kKinds;

  static TrainingSettings TrainingNamed(std::string name);
  static FeatureVector Describe(const Force& ours, const Force& theirs);

  explicit Matchup(const Weights& weights) {
    std::copy_n(weights.table.begin(), kTerms, table_.begin());
  }

  Score Correction(const Force& ours, const Force& theirs) const;

 private:
  std::array<std::int16_t, kTerms> table_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
