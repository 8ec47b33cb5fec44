// Gives every piece a kind, so that the armies are whole and fit all clues.
//
// Pieces draw from the kinds still spare, the most constrained first. Starting afresh at a dead
// end would starve late in a game, so a piece that finds nothing takes a kind from another, which
// then draws again.

#pragma once

#include <optional>

#include "rules/common/move_list.h"
#include "rules/common/rng.h"
#include "rules/junqi/clues.h"
#include "rules/junqi/field.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// One deal in progress. A fresh one is made once for a set of clues, and copied for each sample.
class Dealer {
 public:
  Dealer() = default;
  // The clues must have been through Deduce. Of each set in `movers` that is not empty, at least
  // one piece must be of a kind that moves.
  Dealer(const Clues& clues, int seats, const PerArmy<SlotSet>& movers);

  const Kinds& kinds() const { return kinds_; }

  // Keeps as much of an earlier deal as still fits.
  void Reuse(const Clues& clues, const Kinds& earlier);
  // False if that many draws were not enough.
  bool Finish(const Clues& clues, int draws, Rng& rng);

 private:
  struct Stock {
    KindSet spare_kinds = kAnyKind;
    PerKind<float> spare = {};
    PerKind<float> demand = {};  // The sum of the waiting pieces' odds.
  };

  void Give(const Clues& clues, PieceId piece, Kind kind);
  void TakeBack(const Clues& clues, PieceId piece);
  Kind Draw(const Clues& clues, PieceId piece, KindSet kinds, Rng& rng) const;
  Kind Seize(const Clues& clues, PieceId piece, KindSet kinds, Rng& rng);
  std::optional<PieceId> MissingMover(Rng& rng) const;

  Kinds kinds_ = {};
  PerArmy<Stock> stocks_ = {};
  PerArmy<SlotSet> movers_ = {};
  MoveList<PieceId, kMaxArmies* kArmySize> waiting_ = {};  // The last draws next.
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
