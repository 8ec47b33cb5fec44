// Files of openings, one a line, in the forms that each game's engine authors use.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "tools/match/opening.h"

namespace qiyuan {

// How gomoku points that run together count their rows. Only c-gomoku-cli counts from the top.
enum class Rows { kFromBottom, kFromTop };

// A line is one of these, for a game such as `start`:
//   [position] [sfen|fen] POSITION [moves M...]    also `startpos`; EPD and OBF notes are ignored
//   M M M                                          also with commas or move numbers
//   f5d6c3                                         points run together
//   8,-3, 6,-4                                     gomoku and renju: offsets from the centre
// Forced passes may be left out. Only the first `max_plies` moves are kept. The result is in
// standard spelling, and leaves a game to play.
absl::StatusOr<Opening> ParseOpening(const Game& start, absl::string_view line, int max_plies,
                                     Rows rows = Rows::kFromBottom);

// Also takes a file of game records.
// Passes over a byte order mark, blank lines and comments. Errors name the file and the line.
absl::StatusOr<std::vector<Opening>> ReadOpeningFile(const std::string& path, const Game& start,
                                                     int max_plies, Rows rows = Rows::kFromBottom);

}  // namespace qiyuan
