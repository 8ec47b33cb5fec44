#include "eval/junqi/matchup.h"

#include <algorithm>
#include <utility>

#include "eval/junqi/balance.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr int kRivalries = Matchup::kTerms / kKinds;
constexpr int kMatchupUnit = 16;

// Visits the weight of each kind of piece, and how many of them there are.
void ForEachMatchup(const Force& own, const Force& enemy, const auto& visit) {
  const auto add = [&](int kind, int rivalry) {
    visit(kind * kRivalries + std::min(rivalry, kRivalries - 1), own.counts[kind]);
  };
  int stronger = 0;
  int enemy_best = 0;
  for (int kind = kCommander; kind < kEngineer; ++kind) {
    add(kind, stronger);
    stronger += enemy.counts[kind];
    enemy_best += stronger == 0;
  }
  add(kEngineer, enemy.counts[kMine]);
  add(kMine, enemy.counts[kEngineer]);
  add(kBomb, enemy_best);
}

// In parts of kMatchupUnit.
int Magnification(const Force& ours, const Force& theirs) {
  constexpr int kMost = 8 * kMatchupUnit;
  return std::min(kMost, kMatchupUnit * kWholeLead / std::max(ours.strength + theirs.strength, 1));
}

}  // namespace

TrainingSettings Matchup::TrainingNamed(std::string name) {
  return {.name = std::move(name),
          .shape = {.terms = kTerms},
          .value_unit = kMatchupUnit,
          .scale = kWinScale,
          .self_play = {.nodes = 3000, .stray_rate = 0.01, .most_plies = 500},
          .fitting = {.epochs = 4, .td_lambda = 0.98, .spread = 20}};
}

FeatureVector Matchup::Describe(const Force& ours, const Force& theirs) {
  FeatureVector description = {.base = Balance(ours.strength, theirs.strength)};
  int factor = Magnification(ours, theirs);
  const auto add = [&](int term, int count) {
    if (count != 0) description.terms.emplace_back(term, count * factor);
  };
  ForEachMatchup(ours, theirs, add);
  factor = -factor;
  ForEachMatchup(theirs, ours, add);
  return description;
}

Score Matchup::Correction(const Force& ours, const Force& theirs) const {
  int sum = 0;
  ForEachMatchup(ours, theirs, [&](int term, int count) { sum += count * table_[term]; });
  ForEachMatchup(theirs, ours, [&](int term, int count) { sum -= count * table_[term]; });
  const int learned = sum * Magnification(ours, theirs) / kMatchupUnit;
  return std::clamp(learned, -kWholeLead, kWholeLead);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
