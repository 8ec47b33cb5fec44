// The features that depend on what attacks what. They go to a tally as those of placement.h do,
// and the signs of danger to the king to a sum, whose weights the network corrects instead.

#pragma once

#include <algorithm>
#include <array>

#include "eval/shogi/placement.h"
#include "eval/shogi/state.h"
#include "eval/shogi/weights.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr auto kRingsAround = [] {
  std::array<std::array<Mask, kRings>, kSquares + 1> rings{};
  for (Square king = 0; king < kSquares; ++king) {
    for (Square square = 0; square < kSquares; ++square) {
      const int files = FileOf(square) - FileOf(king);
      const int ranks = RankOf(square) - RankOf(king);
      const int distance = std::max({files, -files, ranks, -ranks});
      if (distance > 0) rings[king][std::min(distance, kRings) - 1] |= kBits[square];
    }
  }
  rings[kNowhere].back() = kAllSquares;
  return rings;
}();

inline Bitboard Ring(Square king, int ring) { return Load(kRingsAround[king][ring]); }

// The features of one side.
template <typename Tally>
class Features {
 public:
  Features(const State& state, Color us, Tally& tally, Sum& danger)
      : state_(state),
        weights_(state.weights()),
        us_(us),
        them_(Other(us)),
        to_move_(state.mover() == us),
        ours_(state.control(us)),
        theirs_(state.control(Other(us))),
        tally_(tally),
        danger_(danger) {}

  void DescribeAll() {
    tally_.Add(weights_.tempo, to_move_);
    DescribeRings(us_, weights_.own_ring);
    DescribeRings(them_, weights_.enemy_ring);
    DescribeMobility();
    DescribeFormation();
    DescribeThreats();
    DescribeCamps();
    DescribeDanger();
  }

  void DescribeDanger() {
    if (state_.King(us_) == kNowhere) return;
    DescribeKingsSquares();
    DescribeKingsCompany();
    DescribeEnemyDrops();
  }

 private:
  Bitboard Ours(Kind kind) const { return state_.MovingAs(us_, kind); }

  void DescribeRings(Color king, const Weight (&weights)[kRings][2]) {
    for (int ring = 0; ring < kRings; ++ring) {
      const Bitboard squares = Ring(state_.King(king), ring);
      tally_.Add(weights[ring][0], Count(squares & ours_.once));
      tally_.Add(weights[ring][1], Count(squares & ours_.twice));
    }
  }

  // A bishop or rook with few safe squares is soon trapped.
  void DescribeMobility() {
    const Bitboard safe = ~(state_.Pieces(us_) | theirs_.by_minors);
    const auto describe = [&](const Weight(&weights)[2][9], Square from, Bitboard attacks) {
      const bool promoted = IsPromoted(state_.KindAt(from));
      attacks |= Neighbours(promoted ? from : kNowhere);
      tally_.Add(weights[promoted][std::min(Count(attacks & safe), 8)], 1);
    };
    for (const Square from : Squares(Ours(kBishop))) {
      describe(weights_.bishop_mobility, from, BishopAttacks(from, state_.Occupied()));
    }
    for (const Square from : Squares(Ours(kRook))) {
      describe(weights_.rook_mobility, from, RookAttacks(from, state_.Occupied()));
    }
  }

  void DescribeFormation() {
    for (const Kind kind : {kPawn, kKnight, kSilver, kBishop, kRook, kGold}) {
      tally_.Add(weights_.loose[RoleOf(kind)], Count(Ours(kind) & ~ours_.with_king));
    }
    const Bitboard behind_pawns = Advanced(them_, Ours(kPawn));
    for (const Kind kind : {kKnight, kSilver, kBishop, kGold}) {
      tally_.Add(weights_.behind_pawn[RoleOf(kind)], Count(Ours(kind) & behind_pawns));
    }
  }

  void DescribeThreats() {
    const Bitboard pieces = state_.Pieces(us_) ^ Bit(state_.King(us_));
    const Bitboard hanging = pieces & ~ours_.with_king & theirs_.with_king;
    const Bitboard majors = Ours(kBishop) | Ours(kRook);
    const Bitboard chased = (theirs_.by_pawns & pieces & ~Ours(kPawn)) |
                            (theirs_.by_spears & (Ours(kSilver) | Ours(kGold))) |
                            (theirs_.by_minors & majors);
    const Bitboard drops = PawnDropFiles(state_, them_) & state_.Empty();
    const Bitboard struck = Advanced(them_, drops) & pieces & ~Ours(kPawn);
    tally_.Add(weights_.forked[to_move_], HasSeveral((hanging | chased) & ~Ours(kPawn)));
    DescribeEach(hanging, weights_.hanging[to_move_]);
    DescribeEach(chased & ~hanging, weights_.chased[to_move_]);
    DescribeEach(struck, weights_.pawn_drop_target[to_move_]);
  }

  void DescribeEach(Bitboard pieces, const Weight (&weights)[kRoles]) {
    for (const Square square : Squares(pieces)) {
      tally_.Add(weights[RoleOf(state_.KindAt(square))], 1);
    }
  }

  void DescribeCamps() {
    tally_.Add(weights_.pawn_drop_files, Count(PawnDropFiles(state_, us_) & RankSquares(1)));
    const int holes = Count(Zone(them_) & state_.Empty() & ~ours_.with_king);
    for (const Kind kind : kHandKinds) {
      tally_.Add(weights_.camp_holes[kind - kPawn], state_.hand(them_).Has(kind) ? holes : 0);
    }
    const Bitboard won = (ours_.once & ~theirs_.with_king) | (ours_.twice & ~theirs_.twice);
    tally_.Add(weights_.outposts[0], Count(won & Zone(us_)));
    tally_.Add(weights_.outposts[1], Count(won & FarRanks(us_, 5) & ~Zone(us_)));
  }

  void DescribeKingsSquares() {
    const Weights::KingDanger& signs = kPlainWeights.danger;
    const Square king = state_.King(us_);
    const int flights = Count(Neighbours(king) & ~state_.Pieces(us_) & ~theirs_.with_king);
    danger_.Add(signs.to_move[to_move_], 1);
    danger_.Add(signs.rank[std::min(kRanks - 1 - RankOf(SeenBy(us_, king)), 3)], 1);
    danger_.Add(signs.flights[std::min(flights, 4)], 1);
    danger_.Add(signs.contact_checks, Count(Neighbours(king) & theirs_.twice & ~ours_.once));
    for (int ring = 0; ring < 2; ++ring) {
      const Bitboard squares = Ring(king, ring);
      const Bitboard unguarded = squares & ~ours_.once;
      danger_.Add(signs.attacked[ring], Count(squares & theirs_.once));
      danger_.Add(signs.weak[ring], Count(unguarded & theirs_.once));
      danger_.Add(signs.outnumbered[ring], Count(squares & theirs_.twice & ~ours_.twice));
      danger_.Add(signs.open[ring], Count(unguarded & state_.Empty()));
      danger_.Add(signs.guarded[ring], Count(squares & ours_.once));
    }
  }

  void DescribeKingsCompany() {
    const Weights::KingDanger& signs = kPlainWeights.danger;
    const Square king = state_.King(us_);
    const Bitboard near = Ring(king, 0) | Ring(king, 1);
    const Bitboard enemies = state_.Pieces(them_);
    const Bitboard promoted_sliders = state_.MovingAs(them_, kKing) ^ Bit(state_.King(them_));
    const Hand hand = state_.hand(us_);
    danger_.Add(signs.pinned, Count(state_.Shields(us_)));
    danger_.Add(signs.defenders, Count(near & (Ours(kSilver) | Ours(kGold) | Ours(kKing))));
    danger_.Add(signs.attackers, Count(near & enemies & ~state_.MovingAs(kPawn)));
    danger_.Add(signs.promoted_sliders, Count(promoted_sliders));
    danger_.Add(signs.own_generals_in_hand, hand.Count(kSilver) + hand.Count(kGold));
  }

  void DescribeEnemyDrops() {
    const Weights::KingDanger& signs = kPlainWeights.danger;
    const Square king = state_.King(us_);
    const Bitboard safe = state_.Empty() & ~ours_.once & (theirs_.with_king | ~Neighbours(king));
    danger_.Add(signs.pawn_files, Count(PawnDropFiles(state_, them_) & Neighbours(king)));
#pragma GCC unroll 7
    for (const Kind kind : kHandKinds) {
      const int held = state_.hand(them_).Count(kind);
      const bool checks = (Attacks(us_, kind, king, state_.Occupied()) & safe) != 0;
      danger_.Add(signs.enemy_hand[kind - kPawn], std::min(held, 3));
      danger_.Add(signs.safe_drop_check[kind - kPawn], (held > 0) & checks);
    }
  }

  const State& state_;
  const Weights& weights_;
  const Color us_;
  const Color them_;
  const bool to_move_;
  const Control& ours_;
  const Control& theirs_;
  Tally& tally_;
  Sum& danger_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
