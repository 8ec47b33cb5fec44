// Parts of the legal moves, for searches that do not want them all. Each function appends only
// legal moves, in check or not, and expects a game that no declaration or try has decided.

#pragma once

#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Every move that gives check, with and without promotion.
void GenerateChecks(const Position& position, MoveList& moves);

// Every legal move of a side in check, with and without promotion.
void GenerateEvasions(const Position& position, MoveList& moves);

// The next two share out all moves but the idle refusals: a pawn, bishop or rook that does not
// promote when it may, or a lance that stays one on the second-last rank. Those serve only to
// steer round the ban on mating with a dropped pawn.

// The captures and the promotions of pawns that land on `targets`.
void GenerateGains(const Position& position, Bitboard targets, MoveList& moves);

void GenerateQuietMoves(const Position& position, MoveList& moves);

// Those of the quiet moves that give check.
void GenerateQuietChecks(const Position& position, MoveList& moves);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
