// Writing xiangqi's traditional notations. The game itself reads them.

#pragma once

#include <string>

#include "engine/interface/game.h"

namespace qiyuan::records {

// The move must be legal, and in its standard spelling.
std::string WxfMoveText(const Game& before, const std::string& move);
std::string ChineseMoveText(const Game& before, const std::string& move);

}  // namespace qiyuan::records
