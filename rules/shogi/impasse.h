// The declaration by which a king in the enemy camp ends the game.

#pragma once

#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// The points of the pieces in the zone and in hand. White also counts those missing from the set,
// which is how a handicap shows in a position that arrives as a bare SFEN.
int DeclarationPoints(const Position& position, Color color);

// Why the mover may not declare, or nullptr.
const char* DeclarationFault(const Position& position);

// Under the 24-point rule, a declaration that holds may still only draw.
bool DeclarationWins(const Position& position);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
