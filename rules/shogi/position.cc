#include "rules/shogi/position.h"

#include <cassert>

#include "rules/shogi/impasse.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr auto kPieceKeys = MakeKeys<kPieces * kSquares>(0x5106);
constexpr HashKey kWhiteToMoveKey = Mix(0x5107);

HashKey KeyOf(Piece piece, Square square) { return kPieceKeys[piece * kSquares + square]; }

// Which of Position::MovingAs's sets a kind is in, apart from the king's steps of a promoted
// slider.
constexpr Kind kMovesAs[kKinds] = {kNoKind, kPawn, kLance, kKnight, kSilver, kBishop, kRook, kGold,
                                   kKing,   kGold, kGold,  kGold,   kGold,   kBishop, kRook};

}  // namespace

Position::Position(const Setup& setup, ImpasseRule impasse_rule)
    : board_key_(setup.mover == kWhite ? kWhiteToMoveKey : 0),
      setup_(setup),
      impasse_rule_(impasse_rule) {
  for (Square square = 0; square < kSquares; ++square) {
    if (At(square) != kNoPiece) Toggle(At(square), square);
    if (KindAt(square) == kKing) kings_[ColorOf(At(square))] = square;
  }
  decided_ = HasScoredTry(Other(mover()));
  LookFromKings();
}

HashKey Position::BoardKeyAfter(Move move) const {
  HashKey key =
      board_key_ ^ kWhiteToMoveKey ^ KeyOf(MakePiece(mover(), KindAfter(move)), move.to());
  if (!move.is_drop()) key ^= KeyOf(At(move.from()), move.from());
  if (const Piece victim = At(move.to()); victim != kNoPiece) key ^= KeyOf(victim, move.to());
  return key;
}

HashKey Position::KeyAfter(Move move) const {
  std::array<Hand, 2> hands = setup_.hands;
  if (move.is_drop()) hands[mover()].Remove(move.dropped());
  if (At(move.to()) != kNoPiece) hands[mover()].Add(Unpromoted(KindAt(move.to())));
  return BoardKeyAfter(move) ^ KeyOfHands(hands);
}

inline void Position::Toggle(Piece piece, Square square) {
  const Kind kind = KindOf(piece);
  colors_[ColorOf(piece)] ^= Bit(square);
  movers_[kMovesAs[kind] - kPawn] ^= Bit(square);
  movers_[kKing - kPawn] ^= Bit(kind >= kHorse ? square : kNowhere);
  board_key_ ^= KeyOf(piece, square);
}

inline void Position::Put(Piece piece, Square square) {
  setup_.board[square] = piece;
  Toggle(piece, square);
}

inline Kind Position::Lift(Square square) {
  const Piece piece = At(square);
  setup_.board[square] = kNoPiece;
  Toggle(piece, square);
  return KindOf(piece);
}

void Position::Play(Move move) {
  assert(!decided_);
  if (move == Move::Declaration()) {
    decided_ = true;
    return;
  }
  const Color us = mover();
  const Kind kind = KindAfter(move);
  if (move.is_drop()) {
    setup_.hands[us].Remove(kind);
  } else {
    Lift(move.from());
    if (At(move.to()) != kNoPiece) setup_.hands[us].Add(Unpromoted(Lift(move.to())));
  }
  Put(MakePiece(us, kind), move.to());
  if (kind == kKing) {
    kings_[us] = move.to();
    decided_ = HasScoredTry(us);
  }
  PassTurn();
  LookFromKings();
}

void Position::PassTurn() {
  setup_.mover = Other(mover());
  ++setup_.move_number;
  board_key_ ^= kWhiteToMoveKey;
}

// Only the mover can be in check, so the other king never adds a checker.
inline void Position::LookFromKing(Color color) {
  const Square king = King(color);
  Bitboard sliders = 0;
  for (const Kind kind : {kLance, kBishop, kRook}) {
    sliders |= Reach(color, kind, king) & MovingAs(kind);
  }
  Bitboard shields = 0;
  for (const Square slider : Squares(sliders & Pieces(Other(color)))) {
    const Bitboard between = Between(king, slider) & Occupied();
    if (between == 0) checkers_ |= Bit(slider);
    shields |= HasSeveral(between) ? 0 : between;
  }
  shields_[color] = shields;
}

void Position::LookFromKings() {
  Bitboard steppers = 0;
  for (const Kind kind : {kPawn, kKnight, kSilver, kGold, kKing}) {
    steppers |= Reach(mover(), kind, King(mover())) & MovingAs(kind);
  }
  checkers_ = steppers & Pieces(Other(mover()));
  LookFromKing(kBlack);
  LookFromKing(kWhite);
}

bool Position::HasScoredTry(Color color) const {
  return impasse_rule_ == ImpasseRule::kTry && King(color) == KingsStart(Other(color));
}

Outcome Position::ImpasseResult() const {
  if (impasse_rule_ == ImpasseRule::kTry) return Outcome::Win(Other(mover()), "try");
  return DeclarationWins(*this) ? Outcome::Win(mover(), "declaration") : Outcome::Draw("impasse");
}

Outcome Position::ResultWithoutMoves() const {
  if (decided_) return ImpasseResult();
  return Outcome::Win(Other(mover()), InCheck() ? "checkmate" : "no legal move");
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
