// The whole state of `junqi-flip`: what both seats know, and where each face-down piece lies.

#pragma once

#include <array>

#include "rules/concepts.h"
#include "rules/junqi/flip_view.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

class FlipPosition {
 public:
  using Move = junqi::Move;
  using MoveList = FlipView::MoveList;
  using View = FlipView;
  using Layout = std::array<FlipPiece, kFlipPoints + 1>;  // Read only at face-down points.

  FlipPosition(const FlipView& view, const Layout& layout) : view_(view), layout_(layout) {
    for (const Point point : Members<Point>(view_.FaceDown())) ToggleKey(point);
  }

  const FlipView& view() const { return view_; }
  FlipPiece HiddenAt(Point point) const { return layout_[point]; }

  static constexpr int Seats() { return 2; }
  Seat ToMove() const { return view_.ToMove(); }
  HashKey Key() const { return view_.Key() ^ layout_key_; }
  Outcome Result() const { return view_.Result(); }
  FlipView ViewFor(Seat /*seat*/) const { return view_; }
  void GenerateMoves(MoveList& moves) const { view_.GenerateMoves(moves); }

  // Also takes kTimeout.
  void Play(Move move) {
    if (!IsFlip(move)) return view_.Play(move);
    ToggleKey(move.to);
    view_.Flip(move.to, layout_[move.to]);
  }

 private:
  void ToggleKey(Point point) {
    const FlipPiece piece = layout_[point];
    layout_key_ ^= Mix(point << 8 | piece.colour << 4 | piece.kind);
  }

  FlipView view_;
  Layout layout_;
  HashKey layout_key_ = 0;
};

static_assert(GameState<FlipPosition> && HasSecrets<FlipPosition>);
static_assert(MayHideNothing<FlipView>);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
