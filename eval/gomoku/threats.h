// Reasoning about fours and threes without playing a move. All of it needs a plain state.

#pragma once

#include <optional>

#include "eval/gomoku/state.h"
#include "search/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// Room for every point on a point's lines, twice.
using Points = MoveList<Point, 2 * (1 + kDirections * 2 * kSight)>;

// The legal points that leave the waiter no five, when it threatens one.
Points Blocks(const State& state);

// The plies in which the mover wins by a five, an open four, a four-three or a double three; 0 if
// that is not certain.
int QuickWin(const State& state);

// The mover's legal points with one of these threats.
void AddPointsWith(const State& state, Threats wanted, State::MoveList& moves);

// If the waiter threatens an open four or a winning four-three, but no five: adds the mover's
// fours and every other move that may stop it. Otherwise nothing.
std::optional<Coverage> AddDefences(const State& state, State::MoveList& moves);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
