#include "engine/records/record.h"

#include <cmath>

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

bool HasUsualStart(const Game& game) {
  if (game.HasSecrets()) return false;
  const auto fresh = NewGame(game.spec().Text());
  return fresh.ok() && (*fresh)->StartText() == game.StartText();
}

Result ResultByRules(const Game& game) {
  const Outcome outcome = game.Result();
  if (!outcome.finished) return {};
  Result result{true, outcome.winners, Ending::kRules, outcome.reason};
  if (game.info().records.has_margin) {
    const std::vector<double> points = *game.Scores();
    result.margin = std::abs(points[0] - points[1]);
  }
  return result;
}

}  // namespace

Record RecordOf(const Game& game) {
  Record record{.spec = game.spec().Text(),
                .start = HasUsualStart(game) ? "" : game.StartText(),
                .names = std::vector<std::string>(game.Seats()),
                .result = ResultByRules(game)};
  for (int ply = 0; ply < game.Plies(); ++ply) {
    record.moves.push_back({game.MoverAt(ply), game.MoveAt(ply)});
  }
  return record;
}

absl::StatusOr<std::unique_ptr<Game>> Replay(const Record& record, int plies) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(record.spec));
  if (!record.start.empty()) QIYUAN_RETURN_IF_ERROR(game->SetPosition(record.start));
  for (const RecordedMove& move : record.moves) {
    if (game->Plies() == plies) break;
    if (const absl::Status status = PlayRecorded(*game, move.seat, move.text); !status.ok()) {
      return BadInput("move ", game->Plies() + 1, " ", Quoted(move.text), ": ", status.message());
    }
  }
  return game;
}

absl::Status PlayRecorded(Game& game, Seat seat, absl::string_view move) {
  using Checks = GameInfo::Records::Checks;
  const GameInfo::Records& rules = game.info().records;
  if (rules.checks == Checks::kInAnyOrder) return game.PlayAs(seat, move);
  if (seat != game.ToMove() && !game.Result().finished) {
    return BadInput("it is the turn of seat ", game.ToMove());
  }
  const bool declared = game.Plies() > 0 && game.MoveAt(game.Plies() - 1) == rules.claim;
  return rules.checks == Checks::kStrict || declared ? game.Play(move) : game.PlayAs(seat, move);
}

}  // namespace qiyuan::records
