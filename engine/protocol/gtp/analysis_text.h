// The arguments and the output of Leela Zero's analysis commands.

#pragma once

#include <string>
#include <vector>

#include "engine/player/player.h"
#include "engine/protocol/gtp/gui_state.h"

namespace qiyuan::gtp {

struct Analysis {
  Seat seat = 0;
  Milliseconds interval{1000};
  SearchLimits limits = {};
};

// [COLOUR] [[interval] CENTISECONDS] [minmoves N] [avoid|allow COLOUR VERTEX,... PLIES]...
// The last two hold for the first move only.
absl::StatusOr<Analysis> ParseAnalysis(const Game& game, const GuiState& gui,
                                       const std::vector<std::string>& arguments);

// `info move D4 visits 836 ... pv D4 Q16` for each of the report's lines, on one line.
std::string AnalysisText(const Game& game, const GuiState& gui, const SearchReport& report);

}  // namespace qiyuan::gtp
