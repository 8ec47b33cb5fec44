// The rules as they bear on a single move.

#pragma once

#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Why the move is illegal, or nullptr. Its squares must be on the board.
const char* MoveFault(const Position& position, Move move);

// Whether a pawn that the mover drops on this empty square mates.
bool PawnDropMates(const Position& position, Square to);

// Where a piece other than the king has to land, given the checks on its king.
inline Bitboard AnsweringCheck(const Position& position) {
  const Bitboard checkers = position.Checkers();
  if (checkers == 0) return kAllSquares;
  if (HasSeveral(checkers)) return 0;
  return checkers | Between(position.King(position.mover()), First(checkers));
}

// Those of the king's neighbouring `squares` that no enemy would attack with the king there.
Bitboard SafeForKing(const Position& position, Bitboard squares);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
