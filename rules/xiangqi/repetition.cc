// The computer form of the Asian repetition rule: a side may neither check nor chase for ever.

#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

// The positions that the repeating moves led to, oldest first. The last is the present one.
using Cycle = std::span<const Position::Footprint>;

// An attack on a greater piece is a threat even if that piece is protected.
bool IsLesser(Kind attacker, Kind victim) {
  if (attacker == kHorse || attacker == kCannon) return victim == kChariot;
  return attacker != kChariot && victim >= kHorse;
}

bool CanBeRecaptured(Position position, Move capture) {
  const Seat defender = SideOf(position.At(capture.to));
  position.Relocate(capture);
  for (const Point from : PointsOf(position.Attackers(defender, capture.to, position.Occupied()))) {
    if (position.IsSafe(Move::Between(from, capture.to))) return true;
  }
  return false;
}

bool IsThreat(const Position& position, Move capture) {
  if (!position.IsSafe(capture)) return false;
  const Kind attacker = KindOf(position.At(capture.from));
  const Kind victim = KindOf(position.At(capture.to));
  if (IsLesser(attacker, victim)) return true;
  const bool offers_exchange = attacker == victim &&
                               Has(position.Reach(capture.to), capture.from) &&
                               position.IsSafe(Move::Between(capture.to, capture.from));
  return !offers_exchange && !CanBeRecaptured(position, capture);
}

// Those of `victims` that `side` would threaten if it were to move.
Bitboard Threatened(const Position& position, Seat side, Bitboard victims) {
  const Bitboard harmless = position.Pieces(kGeneral) | position.Pieces(kSoldier);
  Bitboard threatened = 0;
  if (victims == 0) return threatened;
  for (const Point from : PointsOf(position.Pieces(side) & ~harmless)) {
    for (const Point to : PointsOf(position.Reach(from) & victims)) {
      if (IsThreat(position, Move::Between(from, to))) threatened |= Bit(to);
    }
  }
  return threatened;
}

// Neither the general nor a soldier short of the river can be chased.
Bitboard Chasable(const Position& position, Seat side) {
  return position.Pieces(side) & ~position.Pieces(kGeneral) &
         ~(position.Pieces(kSoldier) & kHalf[side]);
}

// One bit for each side that chases one and the same piece with every move. A cycle has no
// captures, so its positions are found by taking its moves back from the present one.
unsigned PerpetualChasers(Position position, Cycle cycle) {
  Bitboard chased_by[] = {Chasable(position, kBlack), Chasable(position, kRed)};
  for (std::size_t left = cycle.size(); left > 0; --left) {
    const Move move = cycle[left - 1].last_move;
    const Seat mover = SideOf(position.At(move.to));
    const Bitboard threatened_after = Threatened(position, mover, chased_by[mover]);
    position.Relocate(Move::Between(move.to, move.from));
    chased_by[mover] = threatened_after & ~Threatened(position, mover, threatened_after);
    Bitboard& fleeing = chased_by[Opponent(mover)];
    if (Has(fleeing, move.to)) fleeing ^= Bit(move.to) | Bit(move.from);
  }
  return (chased_by[kRed] != 0) << kRed | (chased_by[kBlack] != 0) << kBlack;
}

// A side loses if it is the only one of `offenders`.
Outcome Punish(unsigned offenders, const char* offence) {
  if (offenders == 1 << kRed) return Outcome::Win(kBlack, offence);
  if (offenders == 1 << kBlack) return Outcome::Win(kRed, offence);
  return Outcome::Draw("repetition");
}

Outcome JudgeCycle(const Position& position, Cycle cycle) {
  unsigned always_checking = 1 << kRed | 1 << kBlack;
  bool any_check = false;
  Seat mover = position.ToMove();  // A cycle begins as it ends.
  for (const Position::Footprint& step : cycle) {
    any_check |= step.in_check;
    if (!step.in_check) always_checking &= ~(1 << mover);
    mover = Opponent(mover);
  }
  if (any_check) return Punish(always_checking, "perpetual check");
  return Punish(PerpetualChasers(position, cycle), "perpetual chase");
}

}  // namespace

Outcome Position::JudgePath(std::span<const Footprint> path, Judge judge) const {
  int repeats = 0;
  Cycle cycle;
  for (std::size_t after = path.size(); after >= 3 && repeats < 2; after -= 2) {
    if (path[after - 1].last_move == Move{} || path[after - 2].last_move == Move{}) break;
    if (path[after - 3].key == key_) {
      ++repeats;
      cycle = path.subspan(after - 2);
    }
  }
  if (repeats == 2) return JudgeCycle(*this, cycle);
  if (repeats == 0 || judge == Judge::kReferee) return Outcome::Ongoing();
  // Search takes one repetition for two, since whoever could vary may as well do so at once. But
  // an offender that is to move still can, so repeating wins nothing for its opponent yet.
  const Outcome verdict = JudgeCycle(*this, cycle);
  return verdict.WonBy(Opponent(to_move_)) ? Outcome::Ongoing() : verdict;
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
