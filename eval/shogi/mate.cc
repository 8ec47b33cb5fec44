// The attack maps rule out nearly every move; the few that remain are played and checked.

#include "eval/shogi/mate.h"

#include <algorithm>
#include "rules/shogi/legality.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

class MateFinder {
 public:
  explicit MateFinder(const State& state)
      : state_(state),
        us_(state.mover()),
        them_(Other(us_)),
        king_(state.King(them_)),
        flights_(Neighbours(king_) & ~state.Pieces(them_) & ~state.control(us_).with_king) {}

  Move Find() const {
    const Bitboard landings = ~state_.Pieces(us_) & ~state_.control(them_).once;
    const Bitboard contacts = Neighbours(king_) & landings & state_.control(us_).with_king;
    // A knight covers no flight square.
    const Bitboard jumps = flights_ == 0 ? Reach(them_, kKnight, king_) & landings : 0;
    const Bitboard targets = contacts | jumps;
    if (targets == 0) return Move{};
    const Move drop = FindDrop(targets & state_.Empty());
    return drop != Move{} ? drop : FindBoardMove(targets);
  }

 private:
  Move FindDrop(Bitboard targets) const {
    for (const Kind kind : {kGold, kRook, kSilver, kBishop, kKnight, kLance}) {
      if (!state_.hand(us_).Has(kind)) continue;
      for (const Square to : Squares(targets & Reach(them_, kind, king_))) {
        if (Mates(Move::Drop(kind, to))) return Move::Drop(kind, to);
      }
    }
    return Move{};
  }

  Move FindBoardMove(Bitboard targets) const {
    for (const Square to : Squares(targets)) {
      const Bitboard attackers = state_.Attackers(us_, to, state_.Occupied());
      for (const Square from : Squares(attackers & ~Bit(state_.King(us_)))) {
        if (!IsSupported(from, to, attackers)) continue;
        const Move plain = Move::OnBoard(from, to);
        const Move promotion = Move::OnBoard(from, to, true);
        if (CanPromote(state_.KindAt(from)) && Mates(promotion)) return promotion;
        if (Mates(plain)) return plain;
      }
    }
    return Move{};
  }

  // Whether the king might be unable to take the piece. Support may come from behind it.
  bool IsSupported(Square from, Square to, Bitboard attackers) const {
    return HasSeveral(attackers) || !Holds(Neighbours(king_), to) ||
           (state_.Attackers(us_, to, state_.Occupied() ^ Bit(from)) ^ Bit(from)) != 0;
  }

  bool Mates(Move move) const {
    const Bitboard needed = flights_ | Bit(king_);
    if ((needed & ~Reach(us_, state_.KindAfter(move), move.to())) != 0) return false;
    if (MoveFault(state_, move) != nullptr) return false;
    Position after = state_;
    after.Play(move);
    return after.CountMoves() == 0;
  }

  const State& state_;
  const Color us_;
  const Color them_;
  const Square king_;
  const Bitboard flights_;
};

}  // namespace

Move FindMateInOne(const State& state) {
  return state.InCheck() ? Move{} : MateFinder(state).Find();
}

bool HasOnlyFutileDrops(const Position& position) {
  if (!position.InCheck()) return false;
  MoveList evasions;
  position.GenerateMoves(evasions);
  if (!std::ranges::all_of(evasions, &Move::is_drop)) return false;
  Bitboard squares = 0;
  for (const Move drop : evasions) {
    if (Holds(squares, drop.to())) continue;
    squares |= Bit(drop.to());
    Position blocked = position;
    blocked.Play(drop);
    MoveList answers;
    blocked.GenerateMoves(answers);
    const auto mates_again = [&](Move capture) {
      if (capture.to() != drop.to()) return false;
      Position taken = blocked;
      taken.Play(capture);
      Setup given_back = taken.setup();
      given_back.hands = position.setup().hands;
      return HasOnlyFutileDrops(Position(given_back, position.impasse_rule()));
    };
    if (std::ranges::none_of(answers, mates_again)) return false;
  }
  return true;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
