// Tactical facts that a network would need many times the games to find in the pieces alone.

#pragma once

#include <array>
#include <cstdint>

#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

inline constexpr int kSigns = 60;

// For each side, a bit for each way in which it is cramped or under attack. They are the same in
// the mirror. Weights files depend on their order.
using Signs = std::array<std::uint64_t, 2>;

Signs SignsOf(const Position& position);

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
