#include "rules/junqi/position.h"

#include <algorithm>
#include <bit>

namespace qiyuan::inline QIYUAN_ISA::junqi {

Position::Position(const Field& field, const Kinds& kinds) : field_(field), kinds_(kinds) {
  for (const Seat seat : Members(field_.SeatsIn())) Enlist(seat);
}

void Position::Enlist(Seat seat) {
  for (const int slot : Members(field_.Army(seat))) {
    const PieceId piece = PieceOf(seat, slot);
    const bool confined = field_.board().IsHeadquarters(field_.PointOf(piece));
    mobile_[seat] |= SlotSet{Has(kMovable, kinds_[piece]) && !confined} << slot;
    ToggleKey(piece);
  }
}

void Position::ToggleKey(PieceId piece) {
  const unsigned code = field_.PointOf(piece) << 8 | OwnerOf(piece) << 4 | kinds_[piece];
  army_keys_[OwnerOf(piece)] ^= Mix(code * kGoldenRatio64);
}

HashKey Position::Key() const {
  const Field::Turn& turn = field_.turn();
  const std::uint64_t timeouts = std::bit_cast<std::uint32_t>(turn.timeouts);
  HashKey key = Mix(~(timeouts << 32 | turn.clock << 3 | turn.seat << 1 | int{turn.deploying}));
  for (const HashKey army_key : army_keys_) key ^= army_key;
  return key;
}

Point Position::ShownFlag(Seat seat) const {
  Point flag = kNowhere;
  for (const int slot : Members(field_.Army(seat))) {
    const PieceId piece = PieceOf(seat, slot);
    if (kinds_[piece] == kCommander) return kNowhere;
    if (kinds_[piece] == kFlag) flag = field_.PointOf(piece);
  }
  return flag;
}

View Position::ViewFor(Seat seat) const {
  Kinds seen;
  seen.fill(kUnknown);
  for (const Seat owner : Members(field_.SeatsIn())) {
    if (const Point flag = ShownFlag(owner); flag != kNowhere) seen[field_.At(flag)] = kFlag;
    if (!field_.Shows(owner, seat)) continue;
    for (const int slot : Members(field_.Army(owner))) {
      seen[PieceOf(owner, slot)] = kinds_[PieceOf(owner, slot)];
    }
  }
  return View(field_, seat, seen);
}

void Position::GenerateMoves(MoveList& moves) const {
  if (field_.turn().deploying || field_.IsDecided()) return;
  ForEachMove([&](Move move) { moves.Add(move); });
}

void Position::Play(const Action& action) {
  if (const Move* move = std::get_if<Move>(&action)) return Play(*move);
  const Seat seat = ToMove();
  const auto& deployment = std::get<Deployment>(action);
  std::copy(deployment.begin(), deployment.end(), &kinds_[PieceOf(seat, 0)]);
  field_.Deploy();
  Enlist(seat);
}

void Position::Play(Move move) {
  if (move != kTimeout) {
    Advance(move);
  } else if (field_.CountTimeout()) {
    Eliminate(1U << ToMove(), "too many timeouts");
  }
  PassTurn();
}

void Position::Advance(Move move) {
  const PieceId mover = field_.At(move.from);
  const PieceId defender = field_.At(move.to);
  const Fight fight = FightAfter(move);
  const bool confined = field_.board().IsHeadquarters(move.to);

  ToggleKey(mover);
  if (DefenderFalls(fight)) ToggleKey(defender);
  field_.Resolve(move, fight);
  if (!AttackerFalls(fight)) ToggleKey(mover);
  if (confined) mobile_[OwnerOf(mover)] &= ~(1U << SlotOf(mover));

  if (DefenderFalls(fight) && kinds_[defender] == kFlag) {
    Eliminate(1U << OwnerOf(defender), "flag taken");
  }
  if ((confined || fight != Fight::kNone) && !field_.IsDecided()) EliminateImmobile();
}

void Position::Eliminate(SeatSet seats, const char* reason) {
  field_.Withdraw(seats);
  for (const Seat seat : Members(seats)) army_keys_[seat] = 0;
  ending_ = reason;
}

void Position::EliminateImmobile() {
  SeatSet immobile = 0;
  for (const Seat seat : Members(field_.SeatsIn())) immobile |= SeatSet{Mobile(seat) == 0} << seat;
  if (immobile != 0) Eliminate(immobile, "no mobile piece");
}

bool Position::HasMove() const {
  for (const int slot : Members(Mobile(ToMove()))) {
    if (field_.HasRoom(PieceOf(ToMove(), slot))) return true;
  }
  return false;
}

void Position::PassTurn() {
  field_.PassTurn();
  while (!field_.IsDecided() && !HasMove()) {
    Eliminate(1U << ToMove(), "no legal move");
    field_.PassTurn();
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
