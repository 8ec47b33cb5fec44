// What protocols and tools need to know of a game without playing it. Each game declares this where
// it registers, so that no shared code has to ask for a game's name.

#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rules/options.h"
#include "search/score.h"

namespace qiyuan {

struct GameInfo {
  // Whether the engine option of that key does anything in this game.
  bool Uses(const std::string& key) const {
    return std::ranges::find(unused_engine_options, key) == unused_engine_options.end();
  }

  std::string name;
  // What people call it in Chinese, the usual name first.
  std::vector<std::string> titles = {};
  std::string summary;   // One line.
  std::string notation;  // A few lines on moves and positions, with examples.
  std::vector<OptionSpec> options = {};
  // The values of the shorthand `rules`, each with the options that it sets unless they are given.
  std::vector<std::pair<std::string, std::string>> named_rules = {};
  std::string protocol = "gtp";  // What its specialist engines speak.
  int typical_moves = 50;        // A seat's moves in a game, for sharing out the clock.
  int solved_ply = 0;            // If not 0, the ply from which moves take next to no time.
  int opening_plies = 4;         // Plies that make match openings differ; 0 if the deal does.
  // If set, turns an evaluation into the points that people are shown.
  double (*points_of_score)(Score) = nullptr;

  struct Refereeing {
    bool is_dealt = false;           // The start is shuffled.
    bool played_for_points = false;  // The size of a win matters, so reports give mean points.
    bool redeals_draws = false;      // A drawn game does not count.
    // If one seat plays against a team: the names of the two roles.
    std::string lone_role = {};
    std::string team_role = {};
    // In Chinese, by seat, where a result may name the winner's colour.
    std::vector<std::string> colours = {};
    // House rules: the plies before a draw may be agreed, and the time for a move.
    int short_game = 0;
    std::optional<std::chrono::milliseconds> house_move_time = {};
  } refereeing = {};

  struct Records {
    // How closely a recorded game has to keep the rules, where referees and files differ on them.
    enum class Checks { kStrict, kWithoutRepetition, kInAnyOrder };
    Checks checks = Checks::kStrict;
    std::string claim = {};   // A move that ends the game by declaration.
    bool has_margin = false;  // A result gives the winner's lead.
    // People agree on the result, which the last position alone does not tell.
    bool ends_by_agreement = false;
    // Openings may be points run together, as in f5d6c3, or Gomocup's offsets from the centre.
    bool has_transcripts = false;
    bool has_offsets = false;
  } records = {};

  // How an opening book tells positions apart. A game with secrets has none.
  struct Books {
    // The fields of a position's text that count, from the first, which is the board.
    int fields = 0;
    // For a board of so many cells: each way to turn or mirror it, as the cell that each comes
    // from.
    std::vector<std::vector<int>> (*symmetries)(int cells) = nullptr;
    bool has_text_books = false;  // YaneuraOu's.
    std::string family = {};      // Games that name the same one can use each other's books.
  } books = {};

  // Specs that between them use every option. The contract test plays each.
  std::vector<std::string> sample_specs = {};
  std::vector<std::string> unused_engine_options = {};  // Bind fills this in.
};

}  // namespace qiyuan
