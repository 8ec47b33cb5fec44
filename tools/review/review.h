// Judging each move of a game. A move is compared with the best one in the position before it, as
// the seat that made it knew that position.

#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/player/player.h"
#include "engine/records/record.h"

namespace qiyuan::review {

struct Effort {
  EngineOptions options = {};
  SearchLimits limits = {};
  std::optional<Milliseconds> time = {};  // For each search.
  Glyphs glyphs = Glyphs::kUnicode;       // With kAscii, moves keep their standard spelling.
};

// A line of play, valued for the seat that starts it.
struct Choice {
  records::Line moves;            // In standard spelling.
  std::vector<std::string> line;  // As players write it; never empty.
  Score score = 0;
  std::string evaluation = {};  // The score in the game's own unit.
  double win_rate = 0.5;
  bool proved = false;
  std::optional<Forecast> forecast = {};  // With a network.
};

enum class Grade { kSound, kInaccuracy, kMistake, kBlunder };

// `loss` is in win rate.
Grade GradeOfLoss(double loss);

struct ReviewedMove {
  // In win rate.
  double Loss() const { return played ? std::max(0.0, best->win_rate - played->win_rate) : 0; }
  Grade grade() const { return GradeOfLoss(Loss()); }
  // A mistake that turns a winning position level or lost, or a level one lost.
  bool IsTurningPoint() const;

  int number = 0;        // From 1.
  std::size_t node = 0;  // In the record's main line.
  Seat seat = 0;
  std::string move = {};
  std::string text = {};  // As players write it.
  // Neither is known for a move that no search weighs, such as a junqi deployment.
  std::optional<Choice> best = {};
  std::optional<Choice> played = {};
  std::optional<double> points_lost = {};  // With a network.
  std::string diagram = {};                // Before a mistake, as its seat saw the board.
};

struct Review {
  bool CountsPoints() const {
    return std::ranges::any_of(
        moves, [](const ReviewedMove& move) { return move.points_lost.has_value(); });
  }

  records::Record record;
  bool is_duel = false;  // Two seats and no secrets, so one seat's chances tell the other's.
  std::vector<ReviewedMove> moves = {};
};

// `on_progress` is called after each move.
absl::StatusOr<Review> ReviewGame(const records::Record& record, const Effort& effort,
                                  const std::function<void()>& on_progress);

// The best moves of one position, the best first; as many as `effort.limits.lines`.
absl::StatusOr<std::vector<Choice>> ReviewPosition(const Game& game, const Effort& effort);

// "", "inaccuracy", "mistake", "blunder"; and "", "?!", "?", "??".
const char* GradeName(Grade grade);
const char* GradeMark(Grade grade);

}  // namespace qiyuan::review
