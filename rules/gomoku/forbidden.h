// Renju's forbidden points, as the Renju International Federation defines them.

#pragma once

#include "rules/gomoku/board.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

enum class Foul { kNone, kOverline, kDoubleFour, kDoubleThree };

// What a black stone on this empty point would commit.
Foul FoulAt(const Board& board, Point point);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
