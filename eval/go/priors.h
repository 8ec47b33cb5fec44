#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "eval/learn/knowledge.h"
#include "rules/go/position.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// How promising a stone looks before any search: the sum of learned weights for its traits, and
// for each of its patterns that has one (Coulom, 2007).
class MovePolicy {
 public:
  static constexpr int kLogit = 256;

  static const TrainingSettings& DefaultTraining();
  static FeatureVector Describe(const Position& position, Point point);

  explicit MovePolicy(std::shared_ptr<const Weights> weights);

  // The point must be legal.
  int Of(const Position& position, Point point) const;

 private:
  struct Slot {
    PatternKey key = 0;
    std::int16_t weight = 0;
    bool used = false;
  };

  // Where the key is, or else would go.
  std::size_t PlaceOf(PatternKey key) const;

  std::shared_ptr<const Weights> weights_;
  std::vector<Slot> slots_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
