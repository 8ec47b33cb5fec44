// Coarser classes of pieces and moves, which share what is learnt about them.

#pragma once

#include <cstdint>

#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Kinds that move alike: pawn, lance, knight, silver, bishop, rook, gold, horse and dragon. The
// king comes after them, as it has no row in most tables.
inline constexpr int kRoles = 9;
inline constexpr std::uint8_t kRoleOfKind[kKinds] = {0, 0, 1, 2, 3, 4, 5, 6, 9, 6, 6, 6, 6, 7, 8};

constexpr int RoleOf(Kind kind) { return kRoleOfKind[kind]; }

// What makes a move: each role, then the king, then each kind of drop.
inline constexpr int kActors = kRoles + 1 + kGold;

inline int ActorOf(const Position& position, Move move) {
  return move.is_drop() ? kRoles + move.dropped() : RoleOf(position.KindAt(move.from()));
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
