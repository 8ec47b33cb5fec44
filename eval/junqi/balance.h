// How the strengths of two sides become a score, and gains become priors.

#pragma once

#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

inline constexpr Score kWholeLead = 12000;
inline constexpr float kWinScale = 2500;

// The lead as a share of all that is left, so that the side ahead is glad to trade. With whole
// armies a unit of strength is about one unit of score.
constexpr Score Balance(int ours, int theirs) {
  return kWholeLead * (ours - theirs) / (ours + theirs + 1);
}

// Grows with a gain and fades with a loss, as an exponential would, but never ignores a move.
constexpr float PriorOf(float gain, float unit) {
  const float weight = gain >= 0 ? 1 + gain / unit : 1 / (1 - gain / unit);
  return weight * weight;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
