// Guards cannot attack but can hold a fortress, so a lead in material often fails to win.

#pragma once

#include <algorithm>

#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

inline constexpr int kFullChances = 24;

// How much of its lead `side` can hope to use, from 0 to kFullChances. The weights reproduce the
// common book endings: a chariot beats three guards but not four, a horse beats one advisor but
// not two guards, three soldiers or any two officers beat all four.
inline int WinningChances(const Position& position, Seat side) {
  const Seat enemy = Opponent(side);
  const auto count = [&](Seat owner, Kind kind) { return Count(position.Pieces(owner, kind)); };
  constexpr Bitboard kLastRanks = Rectangle(0, 8, 0, 0) | Rectangle(0, 8, 9, 9);
  const Bitboard soldiers = position.Pieces(side, kSoldier);
  int attack = 8 * count(side, kChariot) + 5 * (count(side, kHorse) + count(side, kCannon)) +
               Count(soldiers) + 2 * Count(soldiers & ~kLastRanks);
  if (attack >= kFullChances) return kFullChances;

  const Bitboard attackers = position.Officers(side) | soldiers;
  if (Count(attackers) == 1 && count(side, kChariot) == 0) {
    const bool lacks_screen = count(side, kCannon) == 1 && count(side, kAdvisor) == 0;
    attack = lacks_screen ? 0 : std::max(attack - 2, 0);
  }
  const int defence = 8 * count(enemy, kChariot) +
                      4 * (count(enemy, kHorse) + count(enemy, kCannon)) +
                      2 * (count(enemy, kAdvisor) + count(enemy, kElephant));
  return attack > defence ? kFullChances : attack;
}

// A lead fades as the draw by move count nears, which makes the leader get on with it.
inline int Faded(int lead, const Position& position) {
  const int patience = 2 * kQuietPlyLimit - std::min(position.quiet_plies(), kQuietPlyLimit);
  return lead * patience / (2 * kQuietPlyLimit);
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
