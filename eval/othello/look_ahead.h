#pragma once

#include <algorithm>
#include <cstdint>

#include "eval/othello/children.h"
#include "eval/othello/evaluation.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// The evaluation a few plies on, by which the endgame solver orders moves and guesses. Outside the
// window it is only a bound.
inline Score LookAhead(const Evaluator& evaluator, const Board& board, int depth, Score alpha,
                       Score beta, std::uint64_t& nodes) {
  ++nodes;
  if (depth == 0) return evaluator.Evaluate(board);
  Bitboard moves = board.Moves();
  if (moves == 0) {
    if (board.IsFinished()) return evaluator.Evaluate(board);
    return -LookAhead(evaluator, board.Passed(), depth, -beta, -alpha, nodes);
  }
  Score best = -kInfinity;
  for (Children children(board, moves, 0); best < beta && !children.empty();) {
    best = std::max(best, -LookAhead(evaluator, children.PopBest().board, depth - 1, -beta,
                                     -std::max(alpha, best), nodes));
  }
  return best;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
