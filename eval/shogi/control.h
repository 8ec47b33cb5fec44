#pragma once

#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// The squares that one side attacks.
struct Control {
  // These leave the king out, since it cannot take a defended piece.
  Bitboard once;
  Bitboard twice;
  Bitboard by_pawns;
  Bitboard by_spears;  // Pawns, lances and knights.
  Bitboard by_minors;  // All but bishops and rooks.

  Bitboard with_king;
};

inline Bitboard PawnDropFiles(const Position& position, Color color) {
  return position.hand(color).Has(kPawn) ? FilesWithout(position.MovingAs(color, kPawn)) : 0;
}

// Whole sets of like pieces are shifted at once, which costs less than tracking what a move
// changes.
Control FindControl(const Position& position, Color color);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
