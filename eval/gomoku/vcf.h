// Victory by continuous fours: a search in which every move of the attacker threatens five.

#pragma once

#include <cstdint>

#include "eval/gomoku/state.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// The plies in which the mover of a plain state wins so, or 0. A win that it finds is certain, but
// it looks only at chains in which each four builds on the last, and only for a few hundred moves,
// which it adds to `nodes`.
int WinByFours(State& state, std::uint64_t& nodes);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
