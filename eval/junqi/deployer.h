#pragma once

#include <array>
#include <vector>

#include "eval/junqi/habits.h"
#include "rules/junqi/deployment.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// Draws from all legal deployments, the more often those whose like have won games. So there is no
// list of favourites for an opponent to learn.
class Deployer {
 public:
  // For each slot and kind, what it adds to the log-odds of winning. The flag counts as on the
  // left.
  static constexpr int kFirstTerm = Habits::kEndOfTerms;
  static constexpr int kEndOfTerms = kFirstTerm + kArmySize * kKinds;

  explicit Deployer(const Weights& weights);

  Deployment Draw(Rng& rng) const;
  static void Describe(const Deployment& deployment, std::vector<Term>& terms);

 private:
  std::array<PerKind<int>, kArmySize> merits_;  // Hand-made and learned together.
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
