// What is learned on top of the weights in weights.h, and where each number lies in the table.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "eval/gomoku/weights.h"
#include "rules/gomoku/variant.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// What one colour is playing for. Caro and the replacement rule borrow the nearest.
enum RuleClass { kForFiveOrMore, kForExactFive, kUnderFouls, kAgainstFouls, kRuleClasses };

inline RuleClass RuleClassOf(const Variant& variant, Colour colour) {
  if (variant.rule == Rule::kRenju) return colour == kBlack ? kUnderFouls : kAgainstFouls;
  return variant.rule == Rule::kFreestyle ? kForFiveOrMore : kForExactFive;
}

// A point's sort is which four shapes meet there, in any order. One more stands for a sure foul.
inline constexpr int kFoulSort = 1365;
inline constexpr int kSorts = kFoulSort + 1;
static_assert(kFoulSort == kWeighedShapes * (kWeighedShapes + 1) * (kWeighedShapes + 2) *
                               (kWeighedShapes + 3) / 24);

// A point's grade is its two strongest shapes. Two more stand for a sure foul and for a five.
inline constexpr int kFoulGrade = kWeighedShapes * (kWeighedShapes + 1) / 2;
inline constexpr int kFiveGrade = kFoulGrade + 1;
inline constexpr int kGrades = kFiveGrade + 1;

// The members of a Rating.
enum Aspect { kMoving, kWaiting, kAttack, kDefence, kAspects };

// The threats that each colour has anywhere, from a double three up, as one number.
inline constexpr int kStandoffs = 32 * 32;
constexpr int StandoffOf(int mover_threats, int waiter_threats) {
  return (mover_threats >> 2 & 31) * 32 + (waiter_threats >> 2 & 31);
}

constexpr int SortFeature(Aspect aspect, int sort) { return aspect * kSorts + sort; }
constexpr int StandoffFeature(int standoff) { return kAspects * kSorts + standoff; }
inline constexpr int kTempoFeature = StandoffFeature(kStandoffs);
inline constexpr int kFeatures = kTempoFeature + 1;

// Each of those has a part that all rules share and a part for one class of rules.
inline constexpr int kFeatureWeights = (1 + kRuleClasses) * kFeatures;
constexpr std::array<int, 2> WeightsOf(int feature, RuleClass rule_class) {
  return {feature, (1 + rule_class) * kFeatures + feature};
}

// The rest serve all rules alike, and add to a move's policy score. `attacks` tells the mover's
// stones and grade from the waiter's.

// The stones on one line through the point, by the SideCode of each side.
constexpr int LineWeight(bool attacks, int side, int other_side) {
  const int one = side % kEnemyEnds;
  const int other = other_side % kEnemyEnds;
  return kFeatureWeights + (attacks * kEnemyEnds + std::max(one, other)) * kEnemyEnds +
         std::min(one, other);
}

constexpr int GradesWeight(int movers_grade, int waiters_grade) {
  return kFeatureWeights + 2 * kEnemyEnds * kEnemyEnds + movers_grade * kGrades + waiters_grade;
}

// The strongest threat that each colour has anywhere, as one number.
inline constexpr int kTensions = 8 * 8;
inline constexpr auto kStrongestThreat = [] {
  std::array<std::uint8_t, 256> strongest = {};
  for (unsigned threats = 0; threats < 256; ++threats)
    strongest[threats] = std::bit_width(threats >> 2);
  return strongest;
}();
constexpr int TensionOf(int mover_threats, int waiter_threats) {
  return kStrongestThreat[mover_threats] * 8 + kStrongestThreat[waiter_threats];
}
constexpr int TensionWeight(int tension, bool attacks, int grade) {
  return GradesWeight(kGrades, 0) + (2 * tension + attacks) * kGrades + grade;
}

inline constexpr int kLearnedWeights = TensionWeight(kTensions, false, 0);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
