#include "tools/match/adjudication.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/sides.h"

namespace qiyuan {
namespace {

constexpr int kLargestValue = 1'000'000;

}  // namespace

absl::Status Adjudication::SetDrawRule(const KeyValues& settings) {
  int* const targets[] = {&draw_from_move, &draw_count, &draw_score};
  draw_count = 1;
  for (const auto& [key, value] : settings) {
    QIYUAN_ASSIGN_OR_RETURN(const int index,
                            ParseChoice(key, "key", {"movenumber", "movecount", "score"}));
    QIYUAN_ASSIGN_OR_RETURN(*targets[index], ParseInt(value, key, 0, kLargestValue));
  }
  return absl::OkStatus();
}

absl::Status Adjudication::SetResignRule(const KeyValues& settings) {
  int* const targets[] = {&resign_count, &resign_score};
  resign_count = 1;
  for (const auto& [key, value] : settings) {
    QIYUAN_ASSIGN_OR_RETURN(const int index,
                            ParseChoice(key, "key", {"movecount", "score", "twosided"}));
    if (index < std::ssize(targets)) {
      QIYUAN_ASSIGN_OR_RETURN(*targets[index], ParseInt(value, key, 0, kLargestValue));
    } else {
      QIYUAN_ASSIGN_OR_RETURN(resign_two_sided, ParseFlag(value, key));
    }
  }
  return resign_score > 0 ? absl::OkStatus() : BadInput("score= must be given, and above 0");
}

Outcome Adjudicator::Judge(const Game& game, Seat mover, std::optional<Score> score) {
  if (rules_.UsesScores()) {
    Runs& runs = runs_[mover];
    runs.level = score && std::abs(*score) <= rules_.draw_score ? runs.level + 1 : 0;
    runs.losing = score && *score <= -rules_.resign_score ? runs.losing + 1 : 0;
    runs.winning = score && *score >= rules_.resign_score ? runs.winning + 1 : 0;
    if (const Outcome outcome = JudgeScores(game); outcome.finished) return outcome;
  }
  if (rules_.max_moves > 0 && game.Plies() / game.Seats() >= rules_.max_moves) {
    return Outcome::Draw("adjudication: move limit");
  }
  return Outcome::Ongoing();
}

Outcome Adjudicator::JudgeScores(const Game& game) const {
  const std::vector<int> sides = Sides(game);
  if (CountSides(sides) != 2) return Outcome::Ongoing();

  // A side's run is the shortest of its seats'.
  constexpr int kEndless = std::numeric_limits<int>::max();
  std::array<Runs, 2> runs;
  runs.fill({kEndless, kEndless, kEndless});
  std::array<unsigned, 2> seats = {};
  for (Seat seat = 0; seat < game.Seats(); ++seat) {
    Runs& side = runs[sides[seat]];
    side = {std::min(side.level, runs_[seat].level), std::min(side.losing, runs_[seat].losing),
            std::min(side.winning, runs_[seat].winning)};
    seats[sides[seat]] |= 1U << seat;
  }

  for (const int side : {0, 1}) {
    const bool agreed = !rules_.resign_two_sided || runs[1 - side].winning >= rules_.resign_count;
    if (rules_.resign_count > 0 && runs[side].losing >= rules_.resign_count && agreed) {
      return Outcome::SharedWin(seats[1 - side], "adjudication: lost position");
    }
  }
  const bool late_enough = game.Plies() / game.Seats() >= rules_.draw_from_move;
  const int level = std::min(runs[0].level, runs[1].level);
  if (rules_.draw_count > 0 && late_enough && level >= rules_.draw_count) {
    return Outcome::Draw("adjudication: level position");
  }
  return Outcome::Ongoing();
}

}  // namespace qiyuan
