// What is learned on top of the weights in weights.h, and where each number lies in the table.
// Every number has a part that all rules share and a part for one outlook.

#pragma once

#include <array>

#include "eval/gomoku/weights.h"
#include "rules/gomoku/variant.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// What one colour is playing for. Caro and the replacement rule borrow the nearest.
enum Outlook { kForFiveOrMore, kForExactFive, kUnderFouls, kAgainstFouls, kOutlooks };

inline Outlook OutlookOf(const Variant& variant, Colour colour) {
  if (variant.rule == Rule::kRenju) return colour == kBlack ? kUnderFouls : kAgainstFouls;
  return variant.rule == Rule::kFreestyle ? kForFiveOrMore : kForExactFive;
}

// A point's sort is which four shapes meet there, in any order. One more stands for a sure foul.
inline constexpr int kFoulSort = 1365;
inline constexpr int kSorts = kFoulSort + 1;
static_assert(kFoulSort == kWeighedShapes * (kWeighedShapes + 1) * (kWeighedShapes + 2) *
                               (kWeighedShapes + 3) / 24);

// The members of a Rating.
enum Aspect { kMoving, kWaiting, kAttack, kDefence, kAspects };

// The threats that each colour has anywhere, from a double three up, as one number.
inline constexpr int kStandoffs = 32 * 32;
constexpr int StandoffOf(int mover_threats, int waiter_threats) {
  return (mover_threats >> 2 & 31) * 32 + (waiter_threats >> 2 & 31);
}

constexpr int SortLesson(Aspect aspect, int sort) { return aspect * kSorts + sort; }
constexpr int StandoffLesson(int standoff) { return kAspects * kSorts + standoff; }
inline constexpr int kTempoLesson = StandoffLesson(kStandoffs);
inline constexpr int kLessons = kTempoLesson + 1;

inline constexpr int kLearnedWeights = (1 + kOutlooks) * kLessons;
constexpr std::array<int, 2> WeightsOf(int lesson, Outlook outlook) {
  return {lesson, (1 + outlook) * kLessons + lesson};
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
