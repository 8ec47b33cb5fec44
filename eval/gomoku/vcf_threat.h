// Threats to win by continuous fours (VCF), for the proof search.

#pragma once

#include "eval/gomoku/state.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// False if the waiter would have no VCF after a pass. Otherwise it adds every move that may stop
// that VCF, or none if it cannot narrow them down. The state is plain, and nobody threatens a five.
bool AddVcfDefences(State& state, State::MoveList& moves);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
