#include "eval/dasanqi/patterns.h"

#include <algorithm>
#include <array>

#include "eval/dasanqi/evaluation.h"
#include "eval/dasanqi/symmetry.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

// A point's state takes two bits: one for the mover's stone and one for the other's, or both.
constexpr int kRingCodes = 1 << 16;
constexpr int kWedgeCodes = 1 << 12;
constexpr int kOuterSlot = 0;
constexpr int kMiddleSlot = kOuterSlot + kRingCodes;
constexpr int kWedgeSlot = kMiddleSlot + kRingCodes;
constexpr int kFeatureSlot = kWedgeSlot + kWedgeCodes;
constexpr int kSlots = kFeatureSlot + kFeatureCount;

// Each phase has weights of its own, and each of its stages adds a few more.
constexpr int kPhases = 2;
constexpr int kPlacingStages = 6;
constexpr int kPatternStages = kPlacingStages + 4;
constexpr int kUnit = 4;

bool IsLearned(const Variant& variant) {
  return variant.grid.HasDiagonals() && variant.blocks && variant.stones == kPointCount / 2 &&
         variant.first_stepper == 1 && !variant.flying && !variant.mills_protect;
}

int StageOf(const Position& position) {
  const Layout& layout = position.layout();
  if (position.IsPlacing()) return (layout.in_hand[1] - 1) / 4 * 2 + position.ToMove();
  return kPlacingStages + std::clamp((Count(layout.stones[0] | layout.stones[1]) - 7) / 4, 0, 3);
}

void ForEachSlot(const Position& position, const Features& features, auto visit) {
  const Points blocked = position.layout().blocked;
  const Points low = position.Stones(position.ToMove()) | blocked;
  const Points high = position.Stones(position.Opponent()) | blocked;
  for (const int shift : {0, 8, 16}) {
    const int code = (low >> shift & 255) | (high >> shift & 255) << 8;
    visit((shift == 8 ? kMiddleSlot : kOuterSlot) + code, 1);
  }
  for (const int symmetry : {0, kMirror}) {
    constexpr Points kWedge = 0x030303;
    const Points lows = ImageOf(low, symmetry);
    const Points highs = ImageOf(high, symmetry);
    for (const int shift : {0, 2, 4, 6}) {
      const Points rings = (lows >> shift & kWedge) | (highs >> shift & kWedge) << 2;
      visit(kWedgeSlot + ((rings & 0xF) | (rings >> 4 & 0xF0) | (rings >> 8 & 0xF00)), 1);
    }
  }
  for (int feature = 0; feature < kFeatureCount; ++feature) {
    visit(kFeatureSlot + feature, features[feature]);
  }
}

int LeastImage(int slot) {
  if (slot >= kFeatureSlot) return slot;
  if (slot >= kWedgeSlot) {
    const int code = slot - kWedgeSlot;
    return std::min(slot, kWedgeSlot + (code >> 8 | (code & 0xF0) | (code & 0xF) << 8));
  }
  int least = slot;
  for (const auto& images : kRingImages) {
    least =
        std::min(least, (slot & kMiddleSlot) | images[slot & 255] | images[slot >> 8 & 255] << 8);
  }
  return least;
}

// By slot, a number that only its images share. The last slot's is the highest.
const std::vector<int>& SlotClasses() {
  static const std::vector<int> classes = [] {
    std::vector<int> numbers;
    for (int slot = 0, next = 0; slot < kSlots; ++slot) {
      const int least = LeastImage(slot);
      numbers.push_back(least < slot ? numbers[least] : next++);
    }
    return numbers;
  }();
  return classes;
}

std::array<int, 2> WeightsOf(int stage, int slot_class) {
  const int first = slot_class * (kPhases + kPatternStages);
  return {first + (stage >= kPlacingStages), first + kPhases + stage};
}

}  // namespace

const TrainingSettings& Patterns::DefaultTraining() {
  static const TrainingSettings training = {
      .name = "dasanqi",
      .shape = {.terms = (SlotClasses().back() + 1) * (kPhases + kPatternStages)},
      .value_unit = kUnit,
      .scale = kWinScale,
      .self_play = {.nodes = 1000, .stray_rate = 0.05, .stray_choices = 8, .most_plies = 100},
      .fitting = {.epochs = 6, .step = 8, .spread = 20},
  };
  return training;
}

std::vector<Term> Patterns::Describe(const Position& position, const Features& features) {
  std::vector<Term> terms;
  if (!IsLearned(position.variant())) return terms;
  ForEachSlot(position, features, [&](int slot, int count) {
    for (const int index : WeightsOf(StageOf(position), SlotClasses()[slot])) {
      if (count != 0) terms.emplace_back(index, count);
    }
  });
  return terms;
}

Patterns::Patterns(const std::shared_ptr<const Weights>& weights) : stages_(kPatternStages) {
  for (int stage = 0; stage < kPatternStages; ++stage) {
    stages_[stage].resize(kSlots);
    std::ranges::transform(SlotClasses(), stages_[stage].begin(), [&](int slot_class) {
      const auto [shared, own] = WeightsOf(stage, slot_class);
      return weights->table[shared] + weights->table[own];
    });
  }
}

Score Patterns::Value(const Position& position, const Features& features) const {
  if (!IsLearned(position.variant())) return 0;
  const std::int16_t* weights = stages_[StageOf(position)].data();
  int sum = 0;
  ForEachSlot(position, features, [&](int slot, int count) { sum += weights[slot] * count; });
  return sum / kUnit;
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
