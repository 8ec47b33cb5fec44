#pragma once

#include "rules/doudizhu/table.h"
#include "rules/rng.h"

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

  Table table;
  Seat seat = 0;
  Hands hands = {};  // Empty where unseen.
  Cards unseen;      // The other hands, and the kitty while it lies face down.
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
