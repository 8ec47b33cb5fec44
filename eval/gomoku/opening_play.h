// The decisions of an opening procedure. One search through the procedure would drown in offers
// and swaps, so each choice is judged by searching the normal play that it leads to.

#pragma once

#include <span>

#include "eval/gomoku/state.h"
#include "rules/gomoku/position.h"
#include "search/knowledge.h"
#include "search/player_knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

// Chooses among `moves`, which are legal and not empty.
ScoredMove<Move> DecideInOpening(const Position& position, const Ratings& ratings,
                                 std::span<const Move> moves, const SubSearch<Position>& sub_search,
                                 Rng& rng);

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
