#include "eval/shogi/state.h"

#include <cassert>

namespace qiyuan::inline QIYUAN_ISA::shogi {

State::State(const Position& position, const Weights& weights)
    : Position(position),
      control_{FindControl(position, kBlack), FindControl(position, kWhite)},
      placement_{Placement(position, kBlack), Placement(position, kWhite)},
      weights_(&weights) {}

void State::Play(Move move) {
  assert(move != Move::Declaration());
  const bool king_moves = KindAfter(move) == kKing;
  is_summed_ &= !king_moves;
  if (is_summed_) UpdatePlacement(move);
  Position::Play(move);
  if (king_moves) placement_ = {Placement(*this, kBlack), Placement(*this, kWhite)};
  control_[kBlack] = FindControl(*this, kBlack);
  control_[kWhite] = FindControl(*this, kWhite);
  last_square_ = move.to();
}

void State::SumPlacement() const {
  is_summed_ = true;
  for (const Color color : {kBlack, kWhite}) {
    Sum sum;
    placement_[color].DescribeAll(*weights_, *this, sum);
    placed_value_[color] = sum.total;
  }
}

// Before the move is played.
void State::UpdatePlacement(Move move) {
  const Color us = mover();
  const Placement& ours = placement_[us];
  Sum gain;
  ours.DescribePiece(*weights_, KindAfter(move), move.to(), 1, gain);
  if (move.is_drop()) {
    Placement::DescribeHeld(*weights_, move.dropped(), hand(us).Count(move.dropped()) - 1, -1,
                            gain);
  } else {
    ours.DescribePiece(*weights_, KindAt(move.from()), move.from(), -1, gain);
  }
  if (const Kind victim = KindAt(move.to()); victim != kNoKind) {
    Placement::DescribeHeld(*weights_, Unpromoted(victim), hand(us).Count(Unpromoted(victim)), 1,
                            gain);
    Sum loss;
    placement_[Other(us)].DescribePiece(*weights_, victim, move.to(), 1, loss);
    placed_value_[Other(us)] -= loss.total;
  }
  placed_value_[us] += gain.total;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
