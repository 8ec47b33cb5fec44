#include "rules/junqi/field.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::junqi {

Field::Field(const Rules& rules, const Turn& turn)
    : board_(&Board::ForSeats(rules.seats)), rules_(rules), turn_(turn) {
  pieces_.fill(kNoPiece);
}

bool Field::Shows(Seat owner, Seat viewer) const {
  if (owner == viewer) return true;
  if (turn_.deploying) return false;
  return rules_.open == Openness::kOpen ||
         (rules_.open == Openness::kTeam && Has(Side(viewer), owner));
}

bool Field::HasRoom(PieceId piece) const {
  const Board::Site& site = board_->site(PointOf(piece));
  return site.terrain != Terrain::kHeadquarters &&
         std::any_of(site.links.begin(), site.links.end(),
                     [&](Point next) { return MayEnter(OwnerOf(piece), next); });
}

SlotSet Field::Unconfined(Seat seat) const {
  SlotSet slots = 0;
  for (const int slot : Members(armies_[seat])) {
    if (!board_->IsHeadquarters(PointOf(PieceOf(seat, slot)))) slots |= 1U << slot;
  }
  return slots;
}

SlotSet Field::Unblocked(Seat seat) const {
  SlotSet slots = 0;
  for (const int slot : Members(armies_[seat])) {
    if (HasRoom(PieceOf(seat, slot))) slots |= 1U << slot;
  }
  return slots;
}

void Field::Put(PieceId piece, Point point) {
  pieces_[point] = piece;
  points_[piece] = point;
  armies_[OwnerOf(piece)] |= 1U << SlotOf(piece);
  seats_in_ |= 1U << OwnerOf(piece);
}

void Field::Remove(PieceId piece) {
  pieces_[points_[piece]] = kNoPiece;
  points_[piece] = kNowhere;
  armies_[OwnerOf(piece)] &= ~(1U << SlotOf(piece));
}

void Field::Deploy() {
  for (int slot = 0; slot < kArmySize; ++slot) {
    Put(PieceOf(turn_.seat, slot), board_->Home(turn_.seat)[slot]);
  }
  turn_.seat = (turn_.seat + 1) % rules_.seats;
  turn_.deploying = turn_.seat != 0;
}

void Field::Resolve(Move move, Fight fight) {
  const PieceId mover = At(move.from);
  turn_.clock = fight == Fight::kNone ? turn_.clock + 1 : 0;
  if (DefenderFalls(fight)) Remove(At(move.to));
  if (AttackerFalls(fight)) return Remove(mover);
  pieces_[move.from] = kNoPiece;
  pieces_[move.to] = mover;
  points_[mover] = move.to;
}

bool Field::CountTimeout() {
  ++turn_.clock;
  return ++turn_.timeouts[turn_.seat] >= rules_.timeouts;
}

void Field::Withdraw(SeatSet seats) {
  for (const Seat seat : Members(seats)) {
    for (const int slot : Members(armies_[seat])) Remove(PieceOf(seat, slot));
  }
  seats_in_ &= ~seats;
}

void Field::PassTurn() {
  const SeatSet later = seats_in_ & ~1U << turn_.seat;
  if (seats_in_ != 0) turn_.seat = *Members(later != 0 ? later : seats_in_);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
