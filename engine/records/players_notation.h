#pragma once

#include <string>

#include "engine/interface/game.h"

namespace qiyuan::records {

// A legal move as the game's players write it: ▲７六歩 in shogi, 炮二平五 in xiangqi, and in other
// games the standard spelling.
std::string PlayersNotation(const Game& before, const std::string& move);

}  // namespace qiyuan::records
