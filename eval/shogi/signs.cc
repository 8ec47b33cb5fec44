#include "eval/shogi/signs.h"

#include <algorithm>
#include <cassert>

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// The squares that have one of `targets` on each side.
Bitboard BetweenTwo(Bitboard targets) { return targets << kRanks & targets >> kRanks; }

class SignFinder {
 public:
  SignFinder(const State& state, Color us)
      : state_(state),
        us_(us),
        them_(Other(us)),
        king_(KingOrHome(state, us)),
        ours_(state.control(us)),
        theirs_(state.control(them_)),
        unguarded_(state.Empty() & ~ours_.with_king) {}

  std::uint64_t FindAll() {
    FindThreats();
    FindDrops();
    FindAtKing();
    FindSliders(kBishop);
    FindSliders(kRook);
    assert(count_ == kSigns);
    return signs_;
  }

 private:
  void Add(bool holds) { signs_ |= std::uint64_t{holds} << count_++; }
  Bitboard Ours(Kind kind) const { return state_.MovingAs(us_, kind); }

  void FindThreats() {
    const Bitboard hanging = ~ours_.with_king & theirs_.with_king;
    const Bitboard outnumbered = theirs_.twice & ~ours_.twice;
    Bitboard threatened = 0;
    const auto find = [&](Bitboard pieces, Bitboard by_lesser, Bitboard pressed) {
      Add(pieces.Meets(hanging));
      Add(pieces.Meets(by_lesser));
      Add(pieces.Meets(pressed));
      threatened |= pieces & (hanging | by_lesser);
    };
    find(Ours(kRook), theirs_.by_minors, theirs_.once);
    find(Ours(kBishop), theirs_.by_minors, theirs_.once);
    find(Ours(kGold), theirs_.by_spears, outnumbered);
    find(Ours(kSilver), theirs_.by_spears, outnumbered);
    find(Ours(kKnight) | Ours(kLance), theirs_.by_pawns, outnumbered);
    Add(HasSeveral(threatened));
    find(Ours(kPawn), theirs_.by_pawns, outnumbered);
    Add(Zone(them_).Meets(theirs_.by_pawns & ~ours_.with_king));
  }

  void FindDrops() {
    const Hand hand = state_.hand(them_);
    const Bitboard officers = state_.Pieces(us_) & ~Ours(kPawn);
    const Bitboard prizes = officers & ~(Ours(kLance) | Ours(kKnight));
    Add(officers.Meets(Advanced(them_, PawnDropFiles(state_, them_) & state_.Empty())));
    Add(hand.Has(kKnight) && unguarded_.Meets(BetweenTwo(Advanced(us_, Advanced(us_, prizes)))));
    Add(hand.Has(kSilver) && unguarded_.Meets(BetweenTwo(Advanced(them_, prizes))));
    const int holes = Count(Zone(them_) & unguarded_);
    for (const int many : {1, 3, 6, 10}) Add(holes >= many);
  }

  void FindAtKing() {
    const Bitboard around = Neighbours(king_);
    const int flights = Count(around & ~state_.Pieces(us_) & ~theirs_.with_king);
    for (const int few : {0, 1, 2, 3}) Add(flights <= few);
    Add(around.Meets(theirs_.twice & ~ours_.once));
    Add(state_.Shields(us_) != 0);
    Add(Holds(PawnDropFiles(state_, them_), king_));
    Add(Holds(PawnDropFiles(state_, us_), king_));
    const Bitboard safe = state_.Empty() & ~ours_.once & (theirs_.with_king | ~around);
#pragma GCC unroll 7
    for (const Kind kind : kHandKinds) {
      const bool checks = safe.Meets(Attacks(us_, kind, king_, state_.Occupied()));
      Add(checks);
      Add(checks & state_.hand(them_).Has(kind));
    }
  }

  // The enemy's: whether one can promote or check where it is not taken, and how cramped one is.
  void FindSliders(Kind kind) {
    const Bitboard open = ~(state_.Pieces(them_) | ours_.by_minors);
    Bitboard safe = 0;
    Bitboard promoting = 0;
    int fewest = kSquares;
    for (const Square from : Squares(state_.MovingAs(them_, kind))) {
      const Bitboard reach = Attacks(them_, kind, from, state_.Occupied()) & open;
      safe |= reach & ~ours_.with_king;
      if (!IsPromoted(state_.KindAt(from))) promoting |= reach & ~ours_.with_king;
      fewest = std::min(fewest, Count(reach));
    }
    Add(promoting.Meets(Zone(them_)));
    Add(safe.Meets(Attacks(us_, kind, king_, state_.Occupied())));
    Add(fewest <= 1);
    Add(fewest <= 3);
  }

  const State& state_;
  const Color us_;
  const Color them_;
  const Square king_;
  const Control& ours_;
  const Control& theirs_;
  const Bitboard unguarded_;
  std::uint64_t signs_ = 0;
  int count_ = 0;
};

}  // namespace

[[gnu::flatten]] std::uint64_t SignsAgainst(const State& state, Color color) {
  return SignFinder(state, color).FindAll();
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
