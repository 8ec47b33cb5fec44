// Short, forced fights over the last liberties. Ko is left out of account.

#pragma once

#include "rules/go/board.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// If a legal stone on this empty point would capture nothing and be left with one liberty, that
// liberty; otherwise kNoPoint.
inline Point SelfAtariLiberty(const Board& board, Point point, Colour colour) {
  if (board.EmptySides(point) >= 2) return kNoPoint;
  Point only = kNoPoint;
  for (const int side : kSides) {
    Point liberty = point + side;
    if (board[liberty] == colour) {
      const Chain& chain = board.ChainAt(liberty);
      if (chain.liberties() > 2) return kNoPoint;
      if (chain.liberties() == 1) continue;
      liberty = chain.OtherLiberty(point);
    } else if (board[liberty] != kEmpty) {
      if (board.IsInAtari(liberty, Opposite(colour))) return kNoPoint;
      continue;
    }
    if (only != kNoPoint && only != liberty) return kNoPoint;
    only = liberty;
  }
  return only;
}

inline bool IsSelfAtari(const Board& board, Point point, Colour colour) {
  return SelfAtariLiberty(board, point, colour) != kNoPoint;
}

// Whether a stone here would fill an eye that no atari makes it necessary to fill.
bool FillsEye(const Board& board, Point point, Colour colour);

// Whether the chain made by a stone here would leave one eye at most when captured. Giving up such
// a chain is how groups are killed; giving up any other breaks a seki.
bool MakesDeadShape(const Board& board, Point point, Colour colour);

// The vital point of the small eye space that holds this empty point, if `owner` alone surrounds
// it; otherwise kNoPoint.
Point NakadePoint(const Board& board, Point inside, Colour owner);

// Visits the points at which a chain's owner captures stones that touch it, some more than once.
template <typename Visit>
void ForEachCounterCapture(const Board& board, Point of_chain, Visit visit) {
  const Colour enemy = Opposite(board[of_chain]);
  board.ForEachStone(of_chain, [&](Point stone) {
    for (const int side : kSides) {
      if (board.IsInAtari(stone + side, enemy)) visit(board.ChainAt(stone + side).OnlyLiberty());
    }
  });
}

// Whether a chain in atari gets away by playing on its liberty, ladders included.
bool EscapesByExtending(const Board& board, Point of_chain);

// Whether an atari at this liberty, one of the chain's two, captures it in a ladder.
bool LadderCatches(const Board& board, Point of_chain, Point atari);

}  // namespace qiyuan::inline QIYUAN_ISA::go
