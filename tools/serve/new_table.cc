#include "tools/serve/new_table.h"

#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/serve/fields.h"

namespace qiyuan::serve {
namespace {

absl::StatusOr<Occupant> ReadOccupant(const Fields& fields) {
  QIYUAN_ASSIGN_OR_RETURN(const std::string player, fields.Text("player"));
  QIYUAN_ASSIGN_OR_RETURN(const int kind, ParseChoice(player, "player", {"person", "engine"}));
  QIYUAN_ASSIGN_OR_RETURN(const int level,
                          fields.Integer("level", 1, kFullStrength, kFullStrength));
  return Occupant{.is_engine = kind == 1, .level = level};
}

absl::StatusOr<std::vector<Occupant>> ReadOccupants(const Fields& fields, const Game& game) {
  QIYUAN_ASSIGN_OR_RETURN(const auto seats, fields.Objects("seats", {"player", "level"}));
  if (fields.Has("seats") && std::ssize(seats) != game.Seats()) {
    return BadInput(game.spec().Text(), " has ", game.Seats(), " seats, not ", seats.size());
  }
  std::vector<Occupant> occupants;
  for (const Fields& seat : seats) {
    QIYUAN_ASSIGN_OR_RETURN(occupants.emplace_back(), ReadOccupant(seat));
  }
  return occupants;
}

absl::StatusOr<Pace> ReadPace(const Fields& fields) {
  constexpr int kMinute = 60'000;
  QIYUAN_ASSIGN_OR_RETURN(const int main, fields.Integer("clock_ms", 0, 600 * kMinute, 0));
  QIYUAN_ASSIGN_OR_RETURN(const int increment, fields.Integer("increment_ms", 0, 10 * kMinute, 0));
  QIYUAN_ASSIGN_OR_RETURN(const int move, fields.Integer("move_ms", 1, 10 * kMinute, 1000));
  return Pace{Milliseconds(main), Milliseconds(increment), Milliseconds(move)};
}

}  // namespace

absl::StatusOr<TableSetup> SetupFromJson(const Json& json, std::uint64_t seed) {
  QIYUAN_ASSIGN_OR_RETURN(
      const Fields fields,
      Fields::Of(json, {"game", "position", "seats", "clock_ms", "increment_ms", "move_ms"}));
  QIYUAN_ASSIGN_OR_RETURN(const std::string spec, fields.Text("game"));
  QIYUAN_ASSIGN_OR_RETURN(const std::string position, fields.Text("position", "startpos"));
  TableSetup setup;
  QIYUAN_ASSIGN_OR_RETURN(setup.game, NewGame(spec, seed));
  QIYUAN_RETURN_IF_ERROR(setup.game->SetPosition(position));
  QIYUAN_ASSIGN_OR_RETURN(setup.seats, ReadOccupants(fields, *setup.game));
  QIYUAN_ASSIGN_OR_RETURN(setup.pace, ReadPace(fields));
  return setup;
}

}  // namespace qiyuan::serve
