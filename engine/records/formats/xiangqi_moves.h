// Xiangqi's notations. The game itself reads coordinates, WXF and Chinese.

#pragma once

#include <string>

#include "engine/interface/game.h"

namespace qiyuan::records {

// The move must be legal, and in its standard spelling.
std::string WxfMoveText(const Game& before, const std::string& move);
std::string ChineseMoveText(const Game& before, const std::string& move);

// The standard spelling of a move in ICCS, or of a legal one in WinBoard's, such as Che2 or axa3.
// Any other text comes back as it is.
std::string StandardXiangqiMove(const Game& before, absl::string_view text);

}  // namespace qiyuan::records
