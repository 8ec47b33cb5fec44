// What a tournament file asks for. docs/tournaments.md lists its keys.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/interface/game_info.h"
#include "tools/match/adjudication.h"
#include "tools/match/opening_book.h"
#include "tools/tournament/outline.h"

namespace qiyuan::tournament {

inline constexpr int kMaxEntrants = 1000;
inline constexpr int kMaxGamesAtTable = 100;
// Of replays, extra deals and play-off rounds. Then lots are drawn.
inline constexpr int kMaxReplays = 10;

enum class Format { kRoundRobin, kGroups, kSwiss, kKnockout, kTables };

struct Stage {
  bool IsAllPlayAll() const { return format == Format::kRoundRobin || format == Format::kGroups; }
  bool Eliminates() const { return format == Format::kKnockout || format == Format::kTables; }

  std::string name = {};
  Format format = Format::kRoundRobin;
  int games = 1;         // At each table.
  bool best_of = false;  // They are scored as one, and stop once the winner is known.
  bool replay_draws = false;
  bool white_wins_draws = false;
  bool play_off = false;
  bool first_move_by_lot = false;
  int cycles = 1;
  int group_size = 6;
  int rounds = 0;   // Of a Swiss; 0 to suit the field.
  int advance = 0;  // How many of each group go on; 0 for all.
};

struct Plan;

struct Entrant {
  static absl::StatusOr<Entrant> Parse(const Section& section, const Plan& plan);

  const std::string& name() const { return engine.name; }

  EngineSettings engine = {};  // Of a person, only the name.
  bool is_person = false;
};

struct Plan {
  // Errors name the file and the line.
  static absl::StatusOr<Plan> Parse(const Outline& outline);

  Outline outline = {};
  std::string name = {};
  std::string game = {};
  std::uint64_t seed = 0;
  bool names_seed = false;  // Otherwise one is drawn, and kept in the result file.
  double win_points = 2;
  double draw_points = 1;
  double loss_points = 0;
  // A game given up in fewer plies earns its winner nothing, and cannot be agreed drawn.
  int short_game = 0;
  std::optional<Milliseconds> no_show = {};
  std::optional<Milliseconds> move_time = {};  // The house's, which people are told.
  BookOptions book = {};
  Adjudication adjudication = {};
  KeyValues each = {};                // The keys that all engines share.
  Milliseconds usual_move_time{100};  // For an engine that is given no limit.
  std::vector<Stage> stages = {};
  std::vector<Entrant> entrants = {};  // By seed.

  // These follow from the game. A player holds all the seats of one side.
  std::vector<int> sides = {};
  int table_size = 2;
  bool tables_count_game_points = false;
  GameInfo::Refereeing refereeing = {};
};

}  // namespace qiyuan::tournament
