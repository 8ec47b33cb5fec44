// Which seats play together.

#pragma once

#include <string>
#include <vector>

#include "engine/interface/game.h"

namespace qiyuan {

// Each seat's side as the game stands, numbered from 0 in seat order.
std::vector<int> Sides(const Game& game);
int CountSides(const std::vector<int>& sides);

// Each seat's role, once they are known; empty in games without roles.
std::vector<std::string> Roles(const Game& game);

}  // namespace qiyuan
