#include "eval/junqi/habits.h"

#include <algorithm>
#include <cmath>

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

void ForEachTrait(const Field& field, const Conduct& conduct, const auto& visit) {
  const int first = field.rules().seats == 2 ? 0 : Habits::kTraits;
  if (conduct.origin != kNowhere && field.board().site(conduct.origin).territory >= 0) {
    visit(first + PlaceInTerritory(field.board(), conduct.origin));
  }
  for (int deed = 0; deed < kDeeds; ++deed) {
    if (conduct.deeds[deed] == 0) continue;
    visit(first + kPlacesInTerritory + deed * Conduct::kMostCounted + conduct.deeds[deed] - 1);
  }
}

}  // namespace

Habits::Habits(const Weights& weights) {
  // Other players have other habits, so no one trait rules a kind out.
  constexpr float kStrongest = 2;
  const std::int16_t* term = &weights.table[kFirstTerm];
  for (Odds& factors : factors_) {
    for (float& factor : factors) {
      factor = std::exp(std::clamp(static_cast<float>(*term++) / kLogit, -kStrongest, kStrongest));
    }
  }
}

Odds Habits::LeaningOf(const Field& field, const Conduct& conduct) const {
  Odds leaning;
  leaning.fill(1);
  ForEachTrait(field, conduct, [&](int trait) {
    for (int kind = 0; kind < kKinds; ++kind) leaning[kind] *= factors_[trait][kind];
  });
  return leaning;
}

std::vector<Term> Habits::Describe(const Field& field, const Conduct& conduct, Kind kind) {
  std::vector<Term> terms;
  ForEachTrait(field, conduct,
               [&](int trait) { terms.emplace_back(kFirstTerm + trait * kKinds + kind, 1); });
  return terms;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
