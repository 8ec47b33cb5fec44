// The answers that take no search, and are worked out alike in every game.

#pragma once

#include "engine/interface/game.h"
#include "engine/player/player.h"

namespace qiyuan {

absl::Status RequireSolvable(const Game& game, bool hides_nothing);

Solution SolutionOfFinished(const Game& game, bool with_margin);

// For a move that the game chose by itself, which may be a claim of the win.
SearchReport ReportOfUnlisted(const Game& game, std::string move);

}  // namespace qiyuan
