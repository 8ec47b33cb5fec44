#include "rules/shogi/impasse.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr int kPointsInSet = 54;
constexpr int kPiecesNeededInZone = 10;

int Points(Kind kind) {
  if (kind == kKing) return 0;
  return Unpromoted(kind) == kBishop || Unpromoted(kind) == kRook ? 5 : 1;
}

int Points(const Position& position, Bitboard pieces, Hand hand) {
  int points = 0;
  for (const Square square : Squares(pieces)) points += Points(position.KindAt(square));
  for (const Kind kind : kHandKinds) points += Points(kind) * hand.Count(kind);
  return points;
}

int MissingPoints(const Position& position) {
  return kPointsInSet - Points(position, position.Pieces(kBlack), position.hand(kBlack)) -
         Points(position, position.Pieces(kWhite), position.hand(kWhite));
}

}  // namespace

int DeclarationPoints(const Position& position, Color color) {
  return Points(position, position.Pieces(color) & Zone(color), position.hand(color)) +
         (color == kWhite ? MissingPoints(position) : 0);
}

const char* DeclarationFault(const Position& position) {
  const Color us = position.mover();
  const ImpasseRule rule = position.impasse_rule();
  if (rule == ImpasseRule::kTry || rule == ImpasseRule::kNone) {
    return "these rules have no declaration";
  }
  if (!Holds(Zone(us), position.King(us))) return "the king is not in the enemy camp";
  if (position.InCheck()) return "the king is in check";
  if (Count(position.Pieces(us) & Zone(us)) - 1 < kPiecesNeededInZone) {
    return "fewer than 10 other pieces are in the enemy camp";
  }
  const int points = DeclarationPoints(position, us);
  if (rule == ImpasseRule::k24Points) return points < 24 ? "it takes 24 points" : nullptr;
  if (us == kBlack) return points < 28 ? "Black needs 28 points" : nullptr;
  return points < 27 ? "White needs 27 points" : nullptr;
}

bool DeclarationWins(const Position& position) {
  if (DeclarationFault(position) != nullptr) return false;
  return position.impasse_rule() == ImpasseRule::k27Points ||
         DeclarationPoints(position, position.mover()) >= 31;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
