#pragma once

#include <array>
#include <vector>

#include "eval/junqi/matchup.h"
#include "eval/junqi/places.h"
#include "rules/junqi/clues.h"
#include "rules/junqi/trail.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// How players treat each kind of piece, as learned from games: where they put it and what they make
// it do. Turned round, that gives the odds of a hidden piece.
class Habits {
 public:
  // For two seats and for four: each origin, and each count of each deed.
  static constexpr int kTraits = kPlacesInTerritory + int{kDeeds} * Conduct::kMostCounted;
  static constexpr int kFirstTerm = Matchup::kTerms;
  static constexpr int kEndOfTerms = kFirstTerm + 2 * kTraits * kKinds;
  static constexpr int kLogit = 1024;

  explicit Habits(const Weights& weights);

  // For each kind, a factor on its odds.
  Odds LeaningOf(const Field& field, const Conduct& conduct) const;
  // The terms of one such factor's logarithm.
  static std::vector<Term> Describe(const Field& field, const Conduct& conduct, Kind kind);

 private:
  std::array<Odds, 2 * kTraits> factors_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
