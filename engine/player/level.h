// Playing below full strength. A low level looks less far and is less sure which of the few best
// moves is best, so its mistakes are those of a weaker player rather than random moves.

#pragma once

#include <cstdint>
#include <vector>

#include "engine/player/player.h"
#include "rules/common/rng.h"

namespace qiyuan {

struct Skill {
  std::uint64_t nodes = kUnlimitedNodes;  // For alpha-beta.
  int depth = kMaxPly;
  std::uint64_t simulations = kUnlimitedNodes;  // For MCTS.
  // For MCTS with a network. 0 does without, since even one visit is too much for a beginner.
  std::uint64_t network_visits = kUnlimitedNodes;
  int choices = 1;   // How many of the best moves are weighed.
  double doubt = 0;  // The loss in win rate that makes a move e times less likely.
};

Skill SkillAt(int level);

// Brings the line to be played to the front.
void ChooseLine(const Skill& skill, Rng& rng, std::vector<ReportedLine>& lines);

}  // namespace qiyuan
