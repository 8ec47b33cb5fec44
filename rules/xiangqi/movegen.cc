// Legal moves. Most moves cannot affect their general at all, so only the few that might are
// tried out on the board; that keeps the many odd pins and screens of this game in one place.

#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

template <Kind kKind>
Bitboard ReachOf(const Position& position, Seat side, Point from) {
  const Bitboard occupied = position.Occupied();
  if constexpr (kKind == kSoldier) return SoldierAttacks(side, Bit(from));
  if constexpr (kKind == kAdvisor) return AdvisorAttacks(from);
  if constexpr (kKind == kElephant) return ElephantAttacks(from, occupied);
  if constexpr (kKind == kHorse) return HorseAttacks(from, occupied);
  if constexpr (kKind == kChariot) return SightFrom(from, occupied).direct;
  if constexpr (kKind == kGeneral) return GeneralAttacks(from);
  const Sight sight = SightFrom(from, occupied);
  return (sight.direct & ~occupied) | (sight.screened & occupied);
}

// What the mover's general asks of the other pieces.
struct Duties {
  Bitboard allowed = kWholeBoard;  // Where pieces may land, unless they are `exempt`.
  Bitboard exempt = 0;
  Bitboard suspect = 0;  // The pieces whose moves have to be tried out.
};

Duties DutiesOutOfCheck(const Position& position) {
  const Seat enemy = Opponent(position.ToMove());
  const Point general = position.General(position.ToMove());
  Duties duties = {.exempt = Bit(general), .suspect = Bit(general)};
  const Bitboard pinners =
      position.Pieces(kChariot) | position.Pieces(kCannon) | position.Pieces(kGeneral);
  for (const Point pinner : PointsOf(pinners & position.Pieces(enemy) & Cross(general))) {
    const Bitboard line = Between(general, pinner);
    const Bitboard screens = line & position.Occupied();
    const bool is_cannon = KindOf(position.At(pinner)) == kCannon;
    if (Count(screens) == (is_cannon ? 2 : 1)) duties.suspect |= screens;
    if (screens == 0) duties.allowed &= ~line;  // Whatever landed there would be a screen.
  }
  if ((position.Pieces(enemy, kHorse) & LeapRange(general)) != 0) {
    duties.suspect |= DiagonalNeighbours(general);
  }
  return duties;
}

// An answer must deal with every check, so it is enough to list the ways of dealing with one.
Duties DutiesInCheck(const Position& position) {
  const Point general = position.General(position.ToMove());
  const Point checker = First(position.Checkers(position.ToMove()));
  const Bitboard line = KindOf(position.At(checker)) == kHorse ? Bit(HorseLeg(checker, general))
                                                               : Between(general, checker);
  // A cannon's screen may step aside.
  return {.allowed = line | Bit(checker), .exempt = line | Bit(general), .suspect = kWholeBoard};
}

Bitboard SafeTargets(const Position& position, Point from, Bitboard targets) {
  for (const Point to : PointsOf(targets)) {
    if (!position.IsSafe(Move::Between(from, to))) targets ^= Bit(to);
  }
  return targets;
}

// Calls `visit(from, targets)` with the legal moves of each piece of these kinds.
template <Kind... kVisited>
void VisitKinds(const Position& position, Bitboard wanted, const auto& visit) {
  const Seat side = position.ToMove();
  const Duties duties = position.InCheck() ? DutiesInCheck(position) : DutiesOutOfCheck(position);
  wanted &= ~position.Pieces(side);
  const auto visit_kind = [&]<Kind kKind>() {
    for (const Point from : PointsOf(position.Pieces(side, kKind))) {
      const Bitboard reach = ReachOf<kKind>(position, side, from) & wanted;
      if (Has(duties.suspect, from)) {
        const Bitboard allowed = Has(duties.exempt, from) ? reach : reach & duties.allowed;
        visit(from, SafeTargets(position, from, allowed));
      } else {
        visit(from, reach & duties.allowed);
      }
    }
  };
  (visit_kind.template operator()<kVisited>(), ...);
}

void VisitLegalMoves(const Position& position, Bitboard wanted, const auto& visit) {
  VisitKinds<kChariot, kHorse, kCannon, kSoldier, kElephant, kAdvisor, kGeneral>(position, wanted,
                                                                                 visit);
}

}  // namespace

void Position::GenerateMovesTo(Bitboard targets, MoveList& moves) const {
  Move* next = moves.end();
  VisitLegalMoves(*this, targets, [&](Point from, Bitboard legal) {
    for (const Point to : PointsOf(legal)) *next++ = Move::Between(from, to);
  });
  moves.Resize(next - moves.begin());
}

int Position::CountMoves() const {
  int count = 0;
  VisitLegalMoves(*this, kWholeBoard, [&](Point, Bitboard legal) { count += Count(legal); });
  return count;
}

Bitboard Position::Reach(Point from) const {
  static constexpr std::array kReachOf = {ReachOf<kSoldier>, ReachOf<kAdvisor>, ReachOf<kElephant>,
                                          ReachOf<kHorse>,   ReachOf<kCannon>,  ReachOf<kChariot>,
                                          ReachOf<kGeneral>};
  const Seat side = SideOf(At(from));
  return kReachOf[KindOf(At(from)) - kSoldier](*this, side, from) & ~Pieces(side);
}

bool Position::IsLegal(Move move) const {
  return move.from < kEndPoint && move.to < kEndPoint && Has(Pieces(to_move_), move.from) &&
         Has(Reach(move.from), move.to) && IsSafe(move);
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
