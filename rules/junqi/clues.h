// All that one seat has learnt about the kinds of the pieces, fallen ones included, since they
// use up their army's counts.

#pragma once

#include <cstdint>

#include "rules/common/move_list.h"
#include "rules/junqi/field.h"
#include "rules/junqi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// The chance of each kind.
using Odds = PerKind<float>;

class Clues {
 public:
  // Where a piece was first seen, as far as people's habits of deployment make it matter.
  enum class Origin : std::uint8_t { kForward, kBackRow, kHeadquarters };

  // The kinds that a piece may have which had this fight with a rival of one of those kinds.
  static KindSet KindsThatFit(bool attacked, Fight fight, KindSet rival);

  KindSet Possible(PieceId piece) const { return possible_[piece]; }
  bool IsCertain(PieceId piece) const { return std::has_single_bit(possible_[piece]); }
  // An estimate, as of the last Deduce. Every possible kind has some chance.
  const Odds& OddsOf(PieceId piece) const { return odds_[piece]; }
  // The possible kinds that also fit the piece's fights, given its rivals' kinds where known.
  KindSet Fitting(PieceId piece, const Kinds& kinds) const {
    KindSet fitting = possible_[piece];
    ForEachRival(piece, [&](PieceId rival, const PerKind<KindSet>& fits) {
      if (kinds[rival] != kUnknown) fitting &= fits[kinds[rival]];
    });
    return fitting;
  }
  // Visits each piece of uncertain kind that this one fought, with the kinds that this one may
  // have for each kind of that rival.
  template <typename Visit>
  void ForEachRival(PieceId piece, Visit visit) const {
    for (int next = first_duels_[piece]; next != 0; next = duels_[next - 1].next) {
      const Duel& duel = duels_[next - 1];
      visit(duel.rival, Fits(duel.attacked, duel.fight));
    }
  }

  void Introduce(PieceId piece, KindSet possible, Origin origin = Origin::kForward);
  void Narrow(PieceId piece, KindSet kinds);
  void AddFight(PieceId attacker, PieceId defender, Fight fight);

  // Draws the plain conclusions and renews the odds. False if they contradict each other.
  bool Deduce(int seats);
  // Renews the odds from a factor for each piece's every kind.
  void Reweigh(int seats, const PerPiece<Odds>& leanings);

 private:
  // One piece's side of a fight, in that piece's list.
  struct Duel {
    PieceId rival;
    bool attacked;
    Fight fight;
    std::uint8_t next;  // Counts from 1; 0 ends the list.
  };

  static const PerKind<KindSet>& Fits(bool attacked, Fight fight);

  void NarrowByRival(PieceId piece, PieceId rival, const PerKind<KindSet>& fits);
  void AddDuel(PieceId piece, PieceId rival, bool attacked, Fight fight);
  bool NarrowByCounts(Seat seat);
  void Weigh(Seat seat, const auto& leaning_of);

  SeatSet news_ = 0;  // The armies of which something was learnt since the last Deduce.
  PerPiece<KindSet> possible_ = {};
  PerPiece<Origin> origins_ = {};
  PerPiece<std::uint8_t> first_duels_ = {};
  MoveList<Duel, 2 * kMaxArmies* kArmySize> duels_ = {};  // Each fight costs a piece.
  PerPiece<Odds> odds_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
