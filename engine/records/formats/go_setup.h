// Edits to a game of Go that are not moves, as records and GUIs make them.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/interface/game.h"

namespace qiyuan::records {

struct GoSetup {
  // Vertices.
  std::vector<std::string> black = {};
  std::vector<std::string> white = {};
  std::vector<std::string> empty = {};
  std::optional<Seat> to_move = {};
  bool is_handicap = false;  // White is compensated for the black stones, and moves next.

  bool ChangesStones() const { return !black.empty() || !white.empty() || !empty.empty(); }
};

absl::StatusOr<std::string> PositionAfter(const Game& game, const GoSetup& setup);
// Starts the game anew from its present position, so changed. A refusal changes nothing.
absl::Status SetUp(Game& game, const GoSetup& setup);

// The vertices in a position's text that hold `letter`, which is X or O.
std::vector<std::string> StonesIn(absl::string_view position, char letter);

// The stones given, by a position's text.
int HandicapIn(absl::string_view position);
std::string WithHandicap(absl::string_view position, int stones);

// Chinese records count komi in stones of two points, which gives quarters: 3.75 means 7.5.
double KomiInPoints(double komi);

}  // namespace qiyuan::records
