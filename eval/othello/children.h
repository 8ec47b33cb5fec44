#pragma once

#include "rules/common/move_list.h"
#include "rules/othello/board.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// A move with the board that it leads to.
struct Child {
  Board board;
  Bitboard replies;
  Square square;
  int promise;  // Higher is tried first.
};

// A board's moves, fastest first: those that leave few replies, now and later, make small trees
// and are mostly good too.
class Children {
 public:
  Children(const Board& board, Bitboard moves, Bitboard odd_quadrants) {
    while (moves != 0) {
      const Square square = PopFirst(moves);
      const Board after = board.After(square);
      const Bitboard replies = after.Moves();
      const int openings = Count(Surround(after.foe) & after.Empties());
      const int promise = -16 * (Count(replies) + Count(replies & kCorners)) - 4 * openings +
                          6 * int{Has(odd_quadrants, square)} + 12 * int{Has(kCorners, square)} -
                          6 * int{Has(kCornerDiagonals, square)};
      list_.Add({after, replies, square, promise});
    }
  }

  // Puts the move to `square`, if there is one, ahead of all others.
  void Favour(Square square) {
    for (Child& child : list_) child.promise += child.square == square ? 1 << 20 : 0;
  }

  // Takes out the most promising one. Most boards need only their first, so none is sorted ahead.
  Child PopBest() {
    Child* best = list_.begin();
    for (Child* other = best + 1; other != list_.end(); ++other) {
      best = other->promise > best->promise ? other : best;
    }
    const Child child = *best;
    *best = list_[list_.size() - 1];
    list_.Resize(list_.size() - 1);
    return child;
  }

  bool empty() const { return list_.empty(); }
  Child* begin() { return list_.begin(); }
  Child* end() { return list_.end(); }

 private:
  static constexpr Bitboard kCornerDiagonals = Surround(kCorners) & ~kBorder;

  MoveList<Child, kSquares> list_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::othello
