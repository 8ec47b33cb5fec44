// What one seat of `junqi` or `junqi4` has seen and deduced.

#pragma once

#include <optional>

#include "rules/common/move_list.h"
#include "rules/common/rng.h"
#include "rules/junqi/clues.h"
#include "rules/junqi/dealer.h"
#include "rules/junqi/deployment.h"
#include "rules/junqi/field.h"
#include "rules/junqi/trail.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

class Position;

// What every seat hears of a move or a timeout.
struct Report {
  Move move = {};
  Fight fight = Fight::kNone;
  MoveList<Point, 2> flags = {};  // Newly shown.
  SeatSet out = 0;
};

// The members that take news return why it cannot be true, or nullptr. A view that has refused
// news is of no further use.
class View {
 public:
  // `seen` has kUnknown for each piece that is hidden or off the board.
  View(const Field& field, Seat seat, const Kinds& seen);

  const Field& field() const { return field_; }
  Seat seat() const { return seat_; }
  const Clues& clues() const { return clues_; }
  const Trail& trail() const { return trail_; }
  // The kinds that lie face up for this seat; deductions are not among them.
  const Kinds& seen() const { return seen_; }
  bool HasMoved(PieceId piece) const { return Has(moved_[OwnerOf(piece)], SlotOf(piece)); }
  // Whether any whole armies fit. Only a view of a true position is sure to be possible.
  bool IsPossible() const { return possible_; }

  // Whether the kind of every piece on the board is known.
  bool HidesNothing() const;
  Position Sample(Rng& rng) const;
  // Until the next news, odds and samples follow these factors instead of the usual habits.
  void Reweigh(const PerPiece<Odds>& leanings);

  // The seat to move deploys; `own` is given if that is this view's seat.
  void HearDeployment(const std::optional<Deployment>& own);
  // An army is turned face up before the first move.
  const char* See(Seat owner, const Deployment& deployment);
  // A move must be one that the mover could make with some kind of piece.
  const char* Hear(const Report& report);

 private:
  void IntroduceArmy(Seat owner);
  void IntroduceFallen(Seat owner);
  const char* HearMove(const Report& report);
  const char* HearFall(PieceId piece, const Report& report, int& flags_explained);
  const char* HearExits(SeatSet out, SeatSet timed_out, PieceId fallen_defender);
  bool MayBeStuck(Seat owner) const;
  std::optional<PerArmy<SlotSet>> NeededMovers() const;
  const char* Conclude();

  Field field_;
  Seat seat_;
  Kinds seen_;
  PerArmy<SlotSet> moved_ = {};
  Trail trail_;
  Clues clues_;
  Dealer dealer_;
  // One guess that fits all clues. It proves the view possible, and bounds the time of a sample.
  Kinds example_;
  bool possible_ = true;
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
