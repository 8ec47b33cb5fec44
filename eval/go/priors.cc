#include "eval/go/priors.h"

#include <bit>
#include <utility>

#include "eval/go/patterns.h"
#include "eval/go/traits.h"

namespace qiyuan::inline QIYUAN_ISA::go {

const TrainingSettings& MovePolicy::DefaultTraining() {
  static const TrainingSettings training = {
      .name = "go",
      .shape = {.terms = kTraits, .patterns = 250'000},
      .move_unit = kLogit,
      .self_play = {.nodes = 1000, .most_plies = 400, .hash_megabytes = 16},
      .fitting = {.epochs = 3, .step = 16, .spread = 100, .rivals = 24},
  };
  return training;
}

FeatureVector MovePolicy::Describe(const Position& position, Point point) {
  FeatureVector description;
  description.terms.reserve(Traits::kCapacity);
  description.patterns.reserve(2 * kRingDistances.size());
  for (const int trait : TraitsOf(position, point)) description.terms.emplace_back(trait, 1);
  for (Rings rings(position, point); rings.Grow();) {
    description.patterns.push_back(rings.Key());
    if (rings.HoldsLastMove()) description.patterns.push_back(rings.ReplyKey());
  }
  return description;
}

MovePolicy::MovePolicy(std::shared_ptr<const Weights> weights)
    : weights_(std::move(weights)), slots_(std::bit_ceil(2 * weights_->patterns.size() + 1)) {
  for (int term = kTraits; const PatternKey key : weights_->patterns) {
    slots_[PlaceOf(key)] = {key, weights_->table[term++], true};
  }
}

std::size_t MovePolicy::PlaceOf(PatternKey key) const {
  const std::size_t mask = slots_.size() - 1;
  // The low bits of a symmetrical pattern's key are 0, as it is a sum of equal parts.
  std::size_t place = key >> 3 & mask;
  while (slots_[place].used && slots_[place].key != key) place = (place + 1) & mask;
  return place;
}

int MovePolicy::Of(const Position& position, Point point) const {
  int sum = 0;
  for (const int trait : TraitsOf(position, point)) sum += weights_->table[trait];
  // No pattern was played more often than a part of it, so the first unknown one is the last.
  for (Rings rings(position, point); rings.Grow();) {
    const Slot& slot = slots_[PlaceOf(rings.Key())];
    if (!slot.used) break;
    sum += slot.weight;
    if (rings.HoldsLastMove()) sum += slots_[PlaceOf(rings.ReplyKey())].weight;
  }
  return sum;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
