// The Generic Game Format, in which the Othello servers and NBoard write games:
// (;GM[Othello]PB[..]PW[..]RE[?]TI[15:00]TY[8]BO[8 <64 squares> *]B[F5]W[D6/0.00/1.2];)

#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "search/control.h"

namespace qiyuan::ggf {

// "F5/-1.50/2.3": the evaluation and the time may be left out.
struct Move {
  std::string text;                 // In our notation, and unchecked.
  std::optional<double> eval = {};  // In discs, for the mover.
  std::optional<Milliseconds> time = {};
};

struct Turn {
  Seat seat;
  Move move;
};

// "15:00/0:05/2:00". The last part, an extension for a player who has lost on time, is not kept.
struct Clock {
  Milliseconds main{0};  // Zero in a game without clocks.
  Milliseconds increment{0};

  bool operator==(const Clock&) const = default;
};

// Arrays are by seat.
struct Record {
  std::array<std::string, 2> players = {};
  std::string result = "?";  // Black's margin, such as "-12.00".
  std::array<Clock, 2> clocks = {};
  std::string start = {};  // In our notation.
  std::vector<Turn> turns = {};
  // The remaining properties as they were written. Clocks among them take the place of `clocks`.
  std::vector<std::pair<std::string, std::string>> others = {};
};

// Every game in the text, of which there must be one at least. Replay checks their moves.
absl::StatusOr<std::vector<Record>> Read(absl::string_view text);
// One line.
std::string Write(const Record& record);

absl::StatusOr<Move> ReadMove(absl::string_view text);
std::string WriteMove(const Move& move);

// The start, moves and result of a game of Othello.
Record RecordOf(const Game& game);
absl::StatusOr<std::unique_ptr<Game>> Replay(const Record& record);
// Plays the move and returns the seat that made it. Writers disagree about passes, so a forced one
// that was left out is made first, and one after the end is ignored. A refusal changes nothing.
absl::StatusOr<Seat> PlayLeniently(Game& game, const Move& move);

}  // namespace qiyuan::ggf
