#pragma once

#include "rules/go/position.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// How promising a legal move looks before any search, as a product of factors for tactics, shape
// and place. An unremarkable move weighs 1.
float MoveWeight(const Position& position, Move move);

}  // namespace qiyuan::inline QIYUAN_ISA::go
