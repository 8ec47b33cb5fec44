#include "eval/shogi/state.h"

#include <cassert>

#include "eval/shogi/placement.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

struct Sum {
  void Add(Weight weight, int count) { total += weight * count; }

  Score total = 0;
};

}  // namespace

State::State(const Position& position)
    : Position(position), control_{FindControl(position, kBlack), FindControl(position, kWhite)} {
  SumPlacement();
}

void State::Play(Move move) {
  assert(move != Move::Declaration());
  const bool king_moves = KindAfter(move) == kKing;
  if (!king_moves) UpdatePlacement(move);
  Position::Play(move);
  if (king_moves) SumPlacement();
  control_[kBlack] = FindControl(*this, kBlack);
  control_[kWhite] = FindControl(*this, kWhite);
  last_square_ = move.to();
}

void State::SumPlacement() {
  for (const Color color : {kBlack, kWhite}) {
    Sum sum;
    Placement(*this, color).DescribeAll(*this, sum);
    placement_[color] = sum.total;
  }
}

// Before the move is played.
void State::UpdatePlacement(Move move) {
  const Color us = mover();
  const Placement ours(*this, us);
  Sum gain;
  ours.DescribePiece(KindAfter(move), move.to(), 1, gain);
  if (move.is_drop()) {
    Placement::DescribeHeld(move.dropped(), hand(us).Count(move.dropped()) - 1, -1, gain);
  } else {
    ours.DescribePiece(KindAt(move.from()), move.from(), -1, gain);
  }
  if (const Kind victim = KindAt(move.to()); victim != kNoKind) {
    Placement::DescribeHeld(Unpromoted(victim), hand(us).Count(Unpromoted(victim)), 1, gain);
    Sum loss;
    Placement(*this, Other(us)).DescribePiece(victim, move.to(), 1, loss);
    placement_[Other(us)] -= loss.total;
  }
  placement_[us] += gain.total;
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
