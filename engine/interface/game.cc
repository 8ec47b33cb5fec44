#include "engine/interface/game.h"

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {

absl::Status Game::PlayAll(absl::string_view moves) {
  const int start = Plies();
  for (const absl::string_view move : Words(moves)) {
    const absl::Status status = Play(move);
    if (status.ok()) continue;
    while (Plies() > start) Undo();
    return BadInput("illegal move ", Quoted(move), ": ", status.message());
  }
  return absl::OkStatus();
}

absl::Status Game::RequireOngoing() const {
  const Outcome outcome = Result();
  return outcome.finished ? BadInput("the game is over: ", outcome.reason) : absl::OkStatus();
}

bool Game::MustPass() const {
  const std::vector<std::string> moves = LegalMoves();
  return moves.size() == 1 && moves.front() == "pass";
}

std::string OutcomeText(Outcome outcome) {
  if (!outcome.finished) return "ongoing";
  if (outcome.IsDraw()) return "draw";
  std::string text = "win";
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    if (outcome.WonBy(seat)) absl::StrAppend(&text, " ", seat);
  }
  return text;
}

}  // namespace qiyuan
