#pragma once

#include "engine/interface/game.h"
#include "engine/player/learner.h"
#include "engine/player/player.h"

namespace qiyuan::train {

// The default for each move of a game that compares two versions of the engine.
inline constexpr int kTrialNodes = 10'000;

// The same for the game's strongest searcher. A rollout costs a hundred other nodes.
inline int TrialNodesOf(const Game& game) {
  const auto learner = game.NewPlayer()->NewLearner();
  const bool rolls_out = game.HasSecrets() && learner && learner->training().HasAgent();
  return rolls_out ? kTrialNodes / 100 : kTrialNodes;
}

}  // namespace qiyuan::train
