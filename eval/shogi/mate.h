#pragma once

#include "eval/shogi/state.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// A move that mates at once, or Move{}. For speed it tries only knights and checks from beside the
// king that no other piece can take, and nothing while the mover is in check. What it finds is
// sure.
Move FindMateInOne(const State& state);

// Mate as problems count it: the mover is in check, and can at most drop a piece in between that
// is taken with such a mate again, even if the piece is then given back (muda-ai).
bool HasOnlyFutileDrops(const Position& position);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
