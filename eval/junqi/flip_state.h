// A position of `junqi-flip` as the searchers play it.

#pragma once

#include <utility>

#include "rules/junqi/flip_position.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// What a flip may turn up. Without a piece the flip only stands for a turn spent waiting.
struct FlipDraw {
  bool has_piece;
  FlipPiece piece;
  int weight;
};

// Its key leaves out where each face-down piece lies, on which no score depends.
class FlipState {
 public:
  using Move = junqi::Move;
  using MoveList = FlipView::MoveList;

  explicit FlipState(const FlipPosition& position) : view_(position.view()) {
    for (const Point point : Members<Point>(view_.FaceDown())) {
      layout_[point] = position.HiddenAt(point);
      hidden_key_ += HiddenKey(point);
    }
  }

  const FlipView& view() const { return view_; }
  FlipPiece HiddenAt(Point point) const { return layout_[point]; }

  static constexpr int Seats() { return 2; }
  Seat ToMove() const { return view_.ToMove(); }
  HashKey Key() const { return view_.Key() ^ hidden_key_; }
  Outcome Result() const { return view_.Result(); }
  void GenerateMoves(MoveList& moves) const { view_.GenerateMoves(moves); }

  void Play(Move move) {
    if (!IsFlip(move)) return view_.Play(move);
    hidden_key_ -= HiddenKey(move.to);
    view_.Flip(move.to, layout_[move.to]);
  }
  void Play(Move flip, const FlipDraw& draw) {
    if (!draw.has_piece) return PassTurn();
    for (const Point point : Members<Point>(view_.FaceDown())) {
      if (layout_[point] != draw.piece) continue;
      std::swap(layout_[point], layout_[flip.to]);
      break;
    }
    Play(flip);
  }
  void PassTurn() { view_.EndTurn(); }

 private:
  // A sum of these does not say which piece goes with which point.
  HashKey HiddenKey(Point point) const {
    return Mix(point) + Mix((1 + layout_[point].colour) << 12 | layout_[point].kind);
  }

  FlipView view_;
  FlipPosition::Layout layout_ = {};
  HashKey hidden_key_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
