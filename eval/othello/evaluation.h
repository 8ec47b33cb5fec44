#pragma once

#include "rules/othello/board.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// The mover's expected final margin, on the scale of scale.h. Exact once the game is over.
Score EvaluateBoard(const Board& board);

}  // namespace qiyuan::inline QIYUAN_ISA::othello
