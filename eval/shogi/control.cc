#include "eval/shogi/control.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// No square may be attacked twice within `attacks`.
void Add(Bitboard attacks, Control& control) {
  control.twice |= control.once & attacks;
  control.once |= attacks;
}

void AddToEitherSide(Bitboard squares, Control& control) {
  Add(squares << kRanks & kAllSquares, control);
  Add(squares >> kRanks, control);
}

template <Color kUs>
Control FindControl(const Position& position) {
  constexpr Color kThem = Other(kUs);
  const Bitboard occupied = position.Occupied();
  const auto ours = [&](Kind kind) { return position.MovingAs(kUs, kind); };

  Control control = {};
  control.by_pawns = control.once = Advanced(kUs, ours(kPawn));
  AddToEitherSide(Advanced(kUs, Advanced(kUs, ours(kKnight))), control);
  for (const Square from : Squares(ours(kLance))) Add(LanceAttacks(kUs, from, occupied), control);
  control.by_spears = control.once;

  const Bitboard ahead_of_generals = Advanced(kUs, ours(kSilver) | ours(kGold));
  Add(ahead_of_generals, control);
  AddToEitherSide(ahead_of_generals, control);
  AddToEitherSide(Advanced(kThem, ours(kSilver)), control);
  AddToEitherSide(ours(kGold), control);
  Add(Advanced(kThem, ours(kGold)), control);
  control.by_minors = control.once;

  const auto steps = [&](Square from) {
    return Neighbours(IsPromoted(position.KindAt(from)) ? from : kNowhere);
  };
  for (const Square from : Squares(ours(kBishop))) {
    Add(BishopAttacks(from, occupied) | steps(from), control);
  }
  for (const Square from : Squares(ours(kRook))) {
    Add(RookAttacks(from, occupied) | steps(from), control);
  }
  control.with_king = control.once | Neighbours(position.King(kUs));
  return control;
}

}  // namespace

Control FindControl(const Position& position, Color color) {
  return color == kBlack ? FindControl<kBlack>(position) : FindControl<kWhite>(position);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
