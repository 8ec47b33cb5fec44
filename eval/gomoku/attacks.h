// The moves that keep a run of threats going, for the proof search.

#pragma once

#include "eval/gomoku/state.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// From the most forcing to the least.
enum class Attack { kFour, kOpenThree, kFourThreeThreat };

// The legal attacks no slower than `slowest`; against a four, its blocks. The state must be plain.
void AddAttacks(State& state, Attack slowest, State::MoveList& moves);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
