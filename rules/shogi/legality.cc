#include "rules/shogi/legality.h"

#include "rules/shogi/impasse.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr const char* kIgnoresCheck = "it leaves the king in check";

const char* DropFault(const Position& position, Kind kind, Square to) {
  const Color us = position.mover();
  if (!position.hand(us).Has(kind)) return "no such piece is in hand";
  if (position.At(to) != kNoPiece) return "the square is occupied";
  if (Holds(DeadSquares(us, kind), to)) return "the piece could never move again";
  if (kind == kPawn && !Holds(FilesWithout(position.MovingAs(us, kPawn)), to)) {
    return "two pawns on a file";
  }
  if (!Holds(AnsweringCheck(position), to)) return kIgnoresCheck;
  if (kind == kPawn && PawnDropMates(position, to)) return "a dropped pawn may not give mate";
  return nullptr;
}

const char* RouteFault(const Position& position, Square from, Square to) {
  const Color us = position.mover();
  if (position.At(from) == kNoPiece) return "there is no piece to move";
  if (ColorOf(position.At(from)) != us) return "the piece is the opponent's";
  if (!Holds(Reach(us, position.KindAt(from), from), to)) return "the piece does not move that way";
  if ((Between(from, to) & position.Occupied()) != 0) return "another piece is in the way";
  if (Holds(position.Pieces(us), to)) return "it would take a piece of its own side";
  return nullptr;
}

const char* PromotionFault(Color us, Kind kind, Move move) {
  if (!move.promotes()) {
    return Holds(DeadSquares(us, kind), move.to()) ? "the piece must promote there" : nullptr;
  }
  if (IsPromoted(kind)) return "the piece is already promoted";
  if (!CanPromote(kind)) return "golds and kings never promote";
  if (!Holds(Zone(us), move.from()) && !Holds(Zone(us), move.to())) {
    return "only a move into, within or out of the enemy camp may promote";
  }
  return nullptr;
}

const char* KingSafetyFault(const Position& position, Square from, Square to) {
  if (from == position.King(position.mover())) {
    return SafeForKing(position, Bit(to)) != 0 ? nullptr : "the king would be in check there";
  }
  if (!Holds(AnsweringCheck(position), to)) return kIgnoresCheck;
  if (!Holds(position.KeepingShield(position.mover(), from), to)) {
    return "the piece is pinned to its king";
  }
  return nullptr;
}

}  // namespace

const char* MoveFault(const Position& position, Move move) {
  if (position.Result().finished) return "the game is over";
  if (move == Move::Declaration()) return DeclarationFault(position);
  if (move.is_drop()) return DropFault(position, move.dropped(), move.to());
  if (const char* fault = RouteFault(position, move.from(), move.to())) return fault;
  if (const char* fault = PromotionFault(position.mover(), position.KindAt(move.from()), move)) {
    return fault;
  }
  return KingSafetyFault(position, move.from(), move.to());
}

Bitboard SafeForKing(const Position& position, Bitboard squares) {
  const Color enemy = Other(position.mover());
  const Square king = position.King(position.mover());
  const Bitboard occupied = position.Occupied() ^ Bit(king);
  // Most enemies are too far away to matter.
  const Bitboard suspects = Surroundings(king) | position.MovingAs(kLance) |
                            position.MovingAs(kBishop) | position.MovingAs(kRook);
  for (const Square from : Squares(suspects & position.Pieces(enemy))) {
    const Kind kind = position.KindAt(from);
    if ((Reach(enemy, kind, from) & squares) != 0) squares &= ~Attacks(enemy, kind, from, occupied);
  }
  return squares;
}

bool PawnDropMates(const Position& position, Square to) {
  const Color us = position.mover();
  const Color enemy = Other(us);
  const Square king = position.King(enemy);
  if (!Holds(Reach(enemy, kPawn, king), to)) return false;

  // The pawn may block a slider of its own side, and so open a flight square.
  const Bitboard occupied = position.Occupied() | Bit(to);
  for (const Square flight : Squares(Neighbours(king) & ~position.Pieces(enemy))) {
    if (position.Attackers(us, flight, occupied) == 0) return false;
  }
  for (const Square from : Squares(position.Attackers(enemy, to, occupied) ^ Bit(king))) {
    if (Holds(position.KeepingShield(enemy, from), to)) return false;
  }
  return true;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
