#pragma once

#include "rules/go/board.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// The chains that cannot be captured even if their owner always passes (Benson, 1976), and the
// regions inside them in which the enemy cannot live. Other points are kEmpty.
PointMap<Colour> PassAliveArea(const Board& board, bool allows_suicide);

}  // namespace qiyuan::inline QIYUAN_ISA::go
