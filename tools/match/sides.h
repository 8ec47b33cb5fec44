// What a referee must know of particular games, beyond their rules.

#pragma once

#include <string>
#include <vector>

#include "engine/interface/game.h"

namespace qiyuan {

// The move by which the referee, and nobody else, skips a turn.
inline constexpr char kSkippedTurn[] = "timeout";

// Each seat's side as the game stands, numbered from 0 in seat order.
std::vector<int> Sides(const Game& game);
int CountSides(const std::vector<int>& sides);

// Whether the start is shuffled.
bool IsDealt(const Game& game);
// Whether overstepping the time costs the turn rather than the game.
bool SkipsLateTurns(const Game& game);
// Whether the size of a win matters, so that reports give mean points.
bool IsPlayedForPoints(const Game& game);
// Whether a finished game does not count and is dealt again.
bool IsVoid(const Game& game);
// Each seat's role, once they are known; empty in games without roles.
std::vector<std::string> Roles(const Game& game);

}  // namespace qiyuan
