#pragma once

#include <array>

#include "eval/chinese_checkers/formation.h"
#include "rules/chinese_checkers/position.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// The most that each piece of an army could gain by hopping now, where that is anything.
struct Leaps {
  struct Leap {
    Hole from;
    int gain;
  };

  Leaps() = default;
  Leaps(const HoleSet& army, const HoleSet& occupied, Corner goal);

  qiyuan::MoveList<Leap, kPieces> list;
  int best = 0;
  int second = 0;
};

// How the race stands, by the hand-made costs and the table. A typical move is worth about 120.
struct Standings {
  Standings(const Position& position, const Formation& formation);

  Seat LeadingRival(Seat seat) const;
  int Lead(Seat seat) const;

  HashKey key;
  int seats;
  std::array<int, kMaxSeats> costs = {};
  std::array<Leaps, kMaxSeats> leaps;
};

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
