// The arguments and the output of Leela Zero's and KataGo's analysis commands.

#pragma once

#include <string>
#include <vector>

#include "engine/player/player.h"
#include "engine/protocol/gtp/gui_state.h"
#include "engine/protocol/katago/report.h"

namespace qiyuan::gtp {

struct Analysis {
  Seat seat = 0;
  Milliseconds interval{1000};
  SearchLimits limits = {};
  std::optional<int> most_lines = {};
  std::optional<katago::Details> kata = {};  // In KataGo's form.
};

// [COLOUR] [[interval] CENTISECONDS] [minmoves N] [avoid|allow COLOUR VERTEX,... PLIES]...
// The last two hold for the first move only. There is also `maxmoves N`, and in KataGo's form each
// of its details with `true` or `false`.
absl::StatusOr<Analysis> ParseAnalysis(const Game& game, const GuiState& gui,
                                       const std::vector<std::string>& arguments, bool is_kata);

// `info move D4 visits 836 ... pv D4 Q16` for each of the report's lines, on one line.
std::string AnalysisText(const Game& game, const GuiState& gui, const Analysis& analysis,
                         const SearchReport& report);

}  // namespace qiyuan::gtp
