#pragma once

#include "eval/shogi/state.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// A move that mates at once, or Move{}. For speed it tries only knights and checks from beside the
// king that no other piece can take, and nothing while the mover is in check. What it finds is
// sure.
Move FindMateInOne(const State& state);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
