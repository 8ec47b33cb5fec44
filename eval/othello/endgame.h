// Perfect play to the end of the game.

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "eval/othello/margin_tester.h"
#include "rules/othello/position.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

struct Ending {
  int margin;              // For the side to move.
  std::vector<Move> line;  // To the end of the game, passes included.
};

// Nothing if `poll`, which every thread calls, stopped it first. `memory` holds its table.
std::optional<Ending> SolveEndgame(const Board& board, std::span<std::byte> memory, int threads,
                                   const StopPoll& poll);

}  // namespace qiyuan::inline QIYUAN_ISA::othello
