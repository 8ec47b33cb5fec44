#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "rules/outcome.h"
#include "search/control.h"
#include "search/score.h"

namespace qiyuan {

enum class Fault { kTime, kIllegal, kCrash };

inline constexpr std::array<const char*, 3> kFaultNames = {"time", "illegal", "crash"};

struct Forfeit {
  Seat seat = 0;
  Fault fault = Fault::kTime;
};

struct SeatRecord {
  std::string player;
  bool won = false;
  int turns = 0;  // On the clock, so without the opening.
  Microseconds time{0};
  double points = 0;      // In games that are played for points.
  std::string role = {};  // In games that have roles.
};

// What an engine said of one of its moves, and how long it took.
struct MoveNote {
  int ply = 0;
  std::optional<Score> score = {};
  Microseconds time{0};
};

// A finished game, as the referee reports it and a result file keeps it.
struct PlayedGame {
  bool IsDraw() const {
    for (const SeatRecord& seat : seats) {
      if (seat.won) return false;
    }
    return true;
  }

  // The same for copies of one game. A forfeit is an accident of its own, whatever the moves.
  std::size_t Fingerprint() const {
    std::string text = absl::StrCat(start, "\n", moves, "\n", forfeit ? number : 0);
    for (const SeatRecord& seat : seats) absl::StrAppend(&text, "\n", seat.player, seat.won);
    return std::hash<std::string>()(text);
  }

  std::int64_t number = 0;  // In its schedule, from 1.
  std::vector<SeatRecord> seats = {};
  std::string reason = {};
  std::optional<Forfeit> forfeit = {};
  bool unplayed = false;   // Forfeited by an engine that was not ready. It stays out of ratings.
  std::string start = {};  // A position's text; empty for the game's one usual start.
  std::string moves = {};  // Space-separated, from `start`.
  int opening_plies = 0;   // How many of the moves were given.
  std::vector<MoveNote> notes = {};  // For records; a result file does not keep them.
};

}  // namespace qiyuan
