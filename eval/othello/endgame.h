// Perfect play to the end of the game.

#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "eval/othello/evaluation.h"
#include "rules/othello/position.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// Its line includes the passes.
using Ending = ExactResult<Move>;

// Nothing if `poll`, which every thread calls, stopped it first. `memory` holds its table.
std::optional<Ending> SolveEndgame(const Evaluator& evaluator, const Board& board,
                                   std::span<std::byte> memory, int threads, const Poll& poll);

}  // namespace qiyuan::inline QIYUAN_ISA::othello
