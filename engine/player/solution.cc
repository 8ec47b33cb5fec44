#include "engine/player/solution.h"

#include "rules/common/status.h"

namespace qiyuan {

std::string Solution::Value() const {
  if (margin) return absl::StrCat(*margin);
  switch (verdict) {
    case Verdict::kWon:
      return "win";
    case Verdict::kLost:
      return "loss";
    case Verdict::kDrawn:
      return "draw";
    case Verdict::kKo:
      return "ko";
    case Verdict::kNoWinByThreats:
      return "none";
    case Verdict::kUnknown:
      break;
  }
  return "unknown";
}

absl::Status RequireSolvable(const Game& game, bool hides_nothing) {
  if (!hides_nothing) return BadInput("a position with secrets cannot be solved");
  for (Seat one = 0; one < game.Seats(); ++one) {
    for (Seat other = 0; other < one; ++other) {
      if (!game.Allied(one, other) && !game.Allied(one, game.ToMove()) &&
          !game.Allied(other, game.ToMove())) {
        return BadInput("a position with more than two sides cannot be solved");
      }
    }
  }
  return absl::OkStatus();
}

Solution SolutionOfFinished(const Game& game, bool with_margin) {
  const Outcome outcome = game.Result();
  const Seat mover = game.ToMove();
  Solution solution{outcome.IsDraw()       ? Verdict::kDrawn
                    : outcome.WonBy(mover) ? Verdict::kWon
                                           : Verdict::kLost};
  if (with_margin) {
    const std::vector<double> points = *game.Scores();
    solution.margin = static_cast<int>(points[mover] - points[1 - mover]);
  }
  return solution;
}

SearchReport ReportOfUnlisted(const Game& game, std::string move) {
  ReportedLine line{.moves = {std::move(move)}};
  const std::unique_ptr<Game> after = game.Clone();
  if (after->Play(line.moves.front()).ok() && after->Result().WonBy(game.ToMove())) {
    line.score = WinIn(1);
    line.win_rate = 1;
  }
  return {{std::move(line)}};
}

}  // namespace qiyuan
