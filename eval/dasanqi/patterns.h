#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "eval/dasanqi/features.h"
#include "eval/learn/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// The learned part of the evaluation: for each stage of the game, a weight for each feature, for
// what stands on each ring, and for what stands on each two neighbouring lines across the rings.
// Blocked points count as such, and all 16 symmetries share their weights.
class Patterns {
 public:
  static const TrainingSettings& DefaultTraining();
  static std::vector<Term> Describe(const Position& position, const Features& features);

  explicit Patterns(const std::shared_ptr<const Weights>& weights);

  // For the seat to move. It is 0 under rules so unlike Da San Qi's that its lessons do not hold.
  Score Value(const Position& position, const Features& features) const;

 private:
  std::vector<std::vector<std::int16_t>> stages_;  // By stage and slot.
};

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
