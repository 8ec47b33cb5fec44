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
  // Notes a move or a call, before the table changes by it.
  void Remember(Move move);

  Table table;
  Seat seat = 0;
  Hands hands = {};  // Empty where unseen.
  Cards unseen;      // The other hands, and the kitty while it lies face down.

  // The table when the view was first given, and the moves since. Each card may be a trick's worth.
  Table first_table = {};
  qiyuan::MoveList<Move, kSeats*(Cards::Pack().size() + 1)> heard = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
