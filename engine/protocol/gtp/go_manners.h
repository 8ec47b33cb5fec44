// The customs of Go that its rules and its search know nothing of: handicaps sent as moves,
// agreeing on dead stones, and resigning.

#pragma once

#include <memory>
#include <string>

#include "engine/player/session.h"
#include "engine/protocol/gtp/gui_state.h"

namespace qiyuan::gtp {

// GUIs send both handicaps and diagrams as runs of moves, and Sabaki sends both by
// `set_free_handicap`. In this copy, opening black stones are a handicap only if White answers them
// with a single move.
absl::StatusOr<std::unique_ptr<Game>> WithRealHandicap(const Game& game, const GuiState& gui,
                                                       bool white_is_asked);

// With `seat` to move, and in Go with its real handicap.
absl::StatusOr<std::unique_ptr<Game>> GameToSearch(const Game& game, const GuiState& gui,
                                                   Seat seat);

// Whether dead stones will be agreed on. Under territory scoring, capturing them costs points.
bool EndsByAgreement(const Game& game, const GuiState& gui);

enum class PassAdvice {
  kAsSearched,  // The search knows best: the board will be counted as it stands.
  kPass,        // Nothing is left to play for.
  kPlayOn,      // The opponent's pass ends nothing, whatever the board counts as it stands.
  kForbidden,
};

// For the seat to move. In a `cleanup` after a dispute, stones left on the board count as alive.
absl::StatusOr<PassAdvice> AdviseOnPassing(Session& judge, const Game& game, const GuiState& gui,
                                           bool cleanup);

bool ShouldResign(const Game& game, const GuiState& gui, const ReportedLine& best);

}  // namespace qiyuan::gtp
