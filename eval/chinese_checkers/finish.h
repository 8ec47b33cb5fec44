// The end of the race, when an army has the board to itself.

#pragma once

#include <optional>

#include "rules/chinese_checkers/position.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

inline constexpr int kLongestFinish = 4;

// The fewest moves in which the seat's army, alone on the board, fills its goal. Nothing if that is
// more than kLongestFinish. The first call works out all such armies.
std::optional<int> MovesToFinish(const Position& position, Seat seat);

// The result for the seat to move, if the armies have passed and the winner's finish is known. It
// is only presumed, since a loser could still turn back to stand in the way.
std::optional<Score> FinishScore(const Position& position);

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
