// What is true of a move apart from its patterns: its tactics, its place, and its distance from the
// last two moves. Each trait is the number of a weight.

#pragma once

#include "rules/common/move_list.h"
#include "rules/go/position.h"

namespace qiyuan::inline QIYUAN_ISA::go {

inline constexpr int kTraits = 1024;

using Traits = MoveList<int, 12>;

// Of a legal stone.
Traits TraitsOf(const Position& position, Point point);

}  // namespace qiyuan::inline QIYUAN_ISA::go
