#pragma once

#include <span>
#include <vector>

#include "search/tuning.h"

namespace qiyuan {

// Finds the best of a few moves from noisy values, by racing (Maron and Moore, 1994). Each round
// values all moves that are still running, in one world, so that its luck cancels out. The actor's
// logits give each a head start, and a move drops out once it is clearly behind.
class Race {
 public:
  // Moves are numbered as the logits are. The `wanted` best stay in to the end.
  Race(std::span<const float> logits, int wanted, const Tuning::Rollouts& tuning);

  // The leader first.
  std::vector<int> Running() const;
  // The values of the moves that were running when this round began.
  void AddRound(std::span<const int> moves, std::span<const float> values);
  // Whether more rounds are most unlikely to change the leader.
  bool IsDecided() const;

 private:
  struct Runner {
    int move;
    double lean;
    double merit;
    std::vector<double> squares;  // The sum of its squared differences from each move.
  };

  // In standard errors.
  double Deficit(const Runner& runner) const;

  const Tuning::Rollouts tuning_;
  const int wanted_;
  std::vector<Runner> runners_;  // By merit.
};

}  // namespace qiyuan
