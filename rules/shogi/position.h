#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "rules/concepts.h"
#include "rules/shogi/attacks.h"
#include "rules/shogi/move.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// How a game is decided once the kings have entered the enemy camps.
enum class ImpasseRule : std::uint8_t { k27Points, k24Points, kTry, kNone };

// All that an SFEN says.
struct Setup {
  std::array<Piece, kSquares> board = {};
  std::array<Hand, 2> hands = {};
  int move_number = 1;
  Color mover = kBlack;
};

class Position {
 public:
  using Move = shogi::Move;
  using MoveList = shogi::MoveList;

  struct Footprint {
    HashKey board;  // With the side to move, but without the hands.
    Hand hand;      // The mover's. The other one holds whatever is left.
    bool in_check;
  };

  // Each side has at most one king.
  Position(const Setup& setup, ImpasseRule impasse_rule);

  static int Seats() { return 2; }
  Seat ToMove() const { return mover(); }
  HashKey Key() const { return board_key_ ^ KeyOfHands(setup_.hands); }
  HashKey KeyAfter(Move move) const;
  HashKey BoardKeyAfter(Move move) const;  // As in the footprint.

  void GenerateMoves(MoveList& moves) const;
  int CountMoves() const;
  // Also takes a declaration that holds.
  void Play(Move move);
  // For the null move. The mover must not be in check.
  void PassTurn();

  Outcome Result() const { return decided_ ? ImpasseResult() : Outcome::Ongoing(); }
  Outcome ResultWithoutMoves() const;

  Footprint LeaveFootprint() const { return {board_key_, hand(mover()), InCheck()}; }
  Outcome JudgePath(std::span<const Footprint> path, Judge judge) const;

  const Setup& setup() const { return setup_; }
  ImpasseRule impasse_rule() const { return impasse_rule_; }
  Color mover() const { return setup_.mover; }
  Hand hand(Color color) const { return setup_.hands[color]; }
  Piece At(Square square) const { return setup_.board[square]; }
  Kind KindAt(Square square) const { return KindOf(At(square)); }
  // kNowhere for the attacker of a mate problem.
  Square King(Color color) const { return kings_[color]; }

  Bitboard Occupied() const { return colors_[kBlack] | colors_[kWhite]; }
  Bitboard Empty() const { return kAllSquares & ~Occupied(); }
  Bitboard Pieces(Color color) const { return colors_[color]; }
  // The pieces that have all the moves of an unpromoted kind: kGold takes in the small promoted
  // pieces, kBishop the horses, kRook the dragons, and kKing both of these.
  Bitboard MovingAs(Kind kind) const { return movers_[kind - kPawn]; }
  Bitboard MovingAs(Color color, Kind kind) const { return MovingAs(kind) & Pieces(color); }

  bool InCheck() const { return checkers_ != 0; }
  Bitboard Checkers() const { return checkers_; }
  // The pieces, of either colour, that stand alone between this king and an enemy slider.
  Bitboard Shields(Color king) const { return shields_[king]; }
  // Where the piece on `from` may go without laying this king open.
  Bitboard KeepingShield(Color king, Square from) const {
    return Holds(Shields(king), from) ? Ray(King(king), from) : kAllSquares;
  }

  // The pieces of `color` that attack a square, if sliders were stopped by `occupied`.
  Bitboard Attackers(Color color, Square square, Bitboard occupied) const;

  // The kind that the move leaves on its destination.
  Kind KindAfter(Move move) const {
    if (move.is_drop()) return move.dropped();
    return move.promotes() ? Promoted(KindAt(move.from())) : KindAt(move.from());
  }
  // The move must be legal.
  bool GivesCheck(Move move) const;

 private:
  static HashKey KeyOfHands(std::array<Hand, 2> hands) {
    return Mix(std::uint64_t{hands[kBlack].bits()} << 32 | hands[kWhite].bits());
  }

  void Put(Piece piece, Square square);
  Kind Lift(Square square);
  void Toggle(Piece piece, Square square);
  // Works out checkers and shields.
  void LookFromKings();
  void LookFromKing(Color color);
  bool HasScoredTry(Color color) const;
  Outcome ImpasseResult() const;

  std::array<Bitboard, kKing> movers_ = {};
  std::array<Bitboard, 2> colors_ = {};
  std::array<Bitboard, 2> shields_ = {};
  Bitboard checkers_ = 0;
  HashKey board_key_ = 0;
  Setup setup_;
  std::array<std::uint8_t, 2> kings_ = {kNowhere, kNowhere};
  ImpasseRule impasse_rule_;
  bool decided_ = false;  // By a declaration or a try.
};

inline Bitboard Position::Attackers(Color color, Square square, Bitboard occupied) const {
  // A piece attacks the square if its enemy twin, standing there, would attack the piece.
  const Color twin = Other(color);
  Bitboard attackers = (BishopAttacks(square, occupied) & MovingAs(kBishop)) |
                       (RookAttacks(square, occupied) &
                        (MovingAs(kRook) | (MovingAs(kLance) & Reach(twin, kLance, square))));
  for (const Kind kind : {kPawn, kKnight, kSilver, kGold, kKing}) {
    attackers |= Reach(twin, kind, square) & MovingAs(kind);
  }
  return attackers & Pieces(color);
}

inline bool Position::GivesCheck(Move move) const {
  const Color enemy = Other(mover());
  const Square king = King(enemy);
  if (Holds(Reach(enemy, KindAfter(move), king), move.to()) &&
      (Between(king, move.to()) & Occupied()) == 0) {
    return true;
  }
  return !move.is_drop() && !Holds(KeepingShield(enemy, move.from()), move.to());
}

static_assert(GameState<Position> && ForeseesKeys<Position> && EndsWithoutMoves<Position> &&
              CountsMoves<Position> && HasPathRules<Position>);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
