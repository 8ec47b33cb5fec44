#pragma once

#include "eval/junqi/habits.h"
#include "rules/junqi/position.h"
#include "rules/junqi/trail.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// A position, and what each seat believes of its enemies' pieces. A belief rests only on that
// seat's own kinds and on the trail. It is a view's Clues made light enough for rollouts: it
// deduces less, and its odds are balanced a little at each move.
class World : public Position {
 public:
  // All seats have deployed. The habits outlive this.
  World(const Position& position, const Trail& trail, const Habits& habits);

  const Trail& trail() const { return trail_; }
  Odds OddsOf(Seat viewer, PieceId enemy) const;
  // The share in those odds that comes from the rules and the counts, and not from habits.
  Odds PlainOddsOf(Seat viewer, PieceId enemy) const;

  void Play(Move move);

 private:
  void HearDuel(const Trail::Duel& duel);
  void HearOfCommander(Seat owner);
  void Balance(Seat viewer, SeatSet owners, int rounds);

  const Habits* habits_;
  Trail trail_;
  PerArmy<PerPiece<KindSet>> possible_;  // By viewer.
  PerPiece<Odds> leanings_;
  // By viewer and owner: the factor for each kind that makes its odds add up to its count.
  PerArmy<PerArmy<Odds>> scarcities_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
