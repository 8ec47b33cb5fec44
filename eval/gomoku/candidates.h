// Which moves are worth searching, and in which order.

#pragma once

#include "eval/gomoku/state.h"
#include "search/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// Appends nothing in an opening, or where no point stands out.
Coverage AddCandidates(const State& state, State::MoveList& moves);

inline int AppealOfPoint(const State& state, Point point) {
  return state.patterns().RatingAt(point, state.mover()).attack +
         state.patterns().RatingAt(point, state.waiter()).defence;
}

int AppealOfOtherMove(const State& state, Move move);

inline int Appeal(const State& state, Move move) {
  return move.kind() == Move::Kind::kPlace ? AppealOfPoint(state, move.point())
                                           : AppealOfOtherMove(state, move);
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
