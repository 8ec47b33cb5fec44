// The parts of solving that are the same in every game.

#pragma once

#include "engine/game.h"
#include "engine/player.h"

namespace qiyuan {

absl::Status RequireSolvable(const Game& game, bool hides_nothing);

Solution SolutionOfFinished(const Game& game, bool with_margin);

}  // namespace qiyuan
