#pragma once

#include "rules/common/rng.h"
#include "rules/doudizhu/table.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

class Position;

// What one seat knows.
struct View {
  bool Sees(Seat holder) const { return table.open || holder == seat; }
  bool HidesNothing() const { return unseen.empty(); }
  // The unseen cards that can only be the landlord's.
  Cards Pinned() const;
  // Every deal that fits is equally likely.
  Position Sample(Rng& rng) const;
  // Takes in the card play of the seat to move, which must be possible.
  void Hear(Move move);

  Table table;
  Seat seat = 0;
  Hands hands = {};  // Empty where unseen.
  Cards unseen;      // The other hands, and the kitty while it lies face down.

  // What each seat has done since the view was first given.
  bool heard_auction = false;
  Hands played = {};
  // The enemy plays that it passed on, but for those that beat another of them.
  std::array<qiyuan::MoveList<Move, 8>, kSeats> declined = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
