// Which moves are worth searching, and in which order.

#pragma once

#include "eval/gomoku/state.h"
#include "search/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// Appends nothing in an opening, or where no point stands out.
Coverage AddCandidates(const State& state, State::MoveList& moves);

inline int PolicyOfPoint(const State& state, Point point) {
  return state.patterns().RatingAt(point, state.mover()).attack +
         state.patterns().RatingAt(point, state.waiter()).defence;
}

int PolicyOfOtherMove(const State& state, Move move);

inline int PolicyScore(const State& state, Move move) {
  return move.kind() == Move::Kind::kPlace ? PolicyOfPoint(state, move.point())
                                           : PolicyOfOtherMove(state, move);
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
