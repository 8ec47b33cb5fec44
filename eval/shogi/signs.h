// Tactical facts that a network would need many times the games to find in the pieces alone.

#pragma once

#include <cstdint>

#include "eval/shogi/state.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr int kSigns = 57;

// A bit for each way in which the enemy bears on this side. Weights files depend on their order.
std::uint64_t SignsAgainst(const State& state, Color color);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
