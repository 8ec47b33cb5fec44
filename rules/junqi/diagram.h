#pragma once

#include <string>

#include "rules/glyphs.h"
#include "rules/junqi/board.h"
#include "rules/junqi/board_text.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// The board with its roads, rails and coordinates, and a key to the pieces.
std::string DrawBoard(const Board& board, const Tokens& tokens, Glyphs glyphs);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
