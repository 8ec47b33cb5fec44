#pragma once

#include <array>
#include <optional>

#include "engine/interface/game.h"
#include "search/score.h"
#include "tools/match/engine_settings.h"

namespace qiyuan {

// When to end a game early. A rule whose count is zero is off. A move is one ply for each seat.
struct Adjudication {
  // Keys: movenumber, movecount, score.
  absl::Status SetDrawRule(const KeyValues& settings);
  // Keys: movecount, score, twosided.
  absl::Status SetResignRule(const KeyValues& settings);

  bool UsesScores() const { return draw_count > 0 || resign_count > 0; }

  int draw_from_move = 0;
  int draw_count = 0;
  Score draw_score = 0;
  int resign_count = 0;
  Score resign_score = 0;
  bool resign_two_sided = false;
  int max_moves = 0;
};

// Follows one game. The rules about scores apply only while there are two sides.
class Adjudicator {
 public:
  explicit Adjudicator(const Adjudication& rules) : rules_(rules) {}

  // After `mover` has moved in an ongoing game. A missing score breaks every run.
  Outcome Judge(const Game& game, Seat mover, std::optional<Score> score);

 private:
  // For how many of its own moves running a seat has thought so.
  struct Runs {
    int level = 0;
    int losing = 0;
    int winning = 0;
  };

  Outcome JudgeScores(const Game& game) const;

  Adjudication rules_;
  std::array<Runs, kMaxSeats> runs_;
};

}  // namespace qiyuan
