#pragma once

#include <array>

#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// A side's force, counting a chariot as two and a cannon or horse as one.
inline constexpr int kFullForce = 8;
inline int Force(const Position& position, Seat side) {
  return Count(position.Officers(side)) + Count(position.Pieces(side, kChariot));
}

// What one side's pieces bear on. The evaluation fills it in piece by piece.
struct AttackInfo {
  void Add(Kind kind, Bitboard attacks) {
    twice |= all & attacks;
    all |= attacks;
    by_kind[kind] |= attacks;
  }
  // By the pieces that are cheap enough to keep any officer away.
  Bitboard ByLesser() const { return by_kind[kSoldier] | by_kind[kAdvisor] | by_kind[kElephant]; }

  std::array<Bitboard, kKinds> by_kind = {};
  Bitboard all = 0;
  Bitboard twice = 0;
  Bitboard cannon_moves = 0;
  int besiegers = 0;     // Pieces that bear on the enemy's palace,
  int siege_weight = 0;  // and how much they matter.
  int defenders = 0;     // Officers that bear on their own.
};

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
