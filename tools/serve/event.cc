#include "tools/serve/event.h"

#include <nlohmann/json.hpp>

#include "engine/io/files.h"
#include "rules/common/status.h"

namespace qiyuan::serve {
namespace {

constexpr int kGamesOnPage = 50;

Ending EndingOf(const PlayedGame& game) {
  Ending ending = {{}, game.reason};
  for (Seat seat = 0; seat < std::ssize(game.seats); ++seat) {
    if (game.seats[seat].won) ending.winners.push_back(seat);
  }
  return ending;
}

Json RankingJson(const Ranking& ranking) {
  Json rows = Json::array();
  for (const Standing& standing : ranking.rows) {
    rows.push_back({{"name", standing.name},
                    {"wins", standing.wins},
                    {"draws", standing.draws},
                    {"losses", standing.losses},
                    {"points", standing.points}});
  }
  return {{"title", ranking.title}, {"rows", rows}};
}

Json ListedGameJson(const EventGame& game, std::int64_t index) {
  Json players = Json::array();
  for (const SeatRecord& seat : game.played.seats) players.push_back(seat.player);
  return {{"index", index},
          {"number", game.number},
          {"players", players},
          {"winners", EndingOf(game.played).winners},
          {"reason", game.played.reason}};
}

}  // namespace

Json EventJson(const Event& event, int skip) {
  Json json = {{"title", event.title.empty() ? event.spec : event.title},
               {"finished", event.games.size()},
               {"rankings", Json::array()},
               {"games", Json::array()}};
  if (event.scheduled) json["scheduled"] = *event.scheduled;
  for (const Ranking& ranking : event.rankings) json["rankings"].push_back(RankingJson(ranking));
  const std::int64_t first = std::ssize(event.games) - 1 - skip;
  for (std::int64_t index = first; index >= 0 && index > first - kGamesOnPage; --index) {
    json["games"].push_back(ListedGameJson(event.games[index], index));
  }
  return json;
}

absl::StatusOr<TableSetup> ReplayOf(const Event& event, int index) {
  if (index >= std::ssize(event.games)) return absl::NotFoundError("the file has no such game");
  const PlayedGame& played = event.games[index].played;
  TableSetup setup = {.game = nullptr, .ending = EndingOf(played)};
  QIYUAN_ASSIGN_OR_RETURN(setup.game, NewGame(event.spec));
  if (!played.start.empty()) QIYUAN_RETURN_IF_ERROR(setup.game->SetPosition(played.start));
  QIYUAN_RETURN_IF_ERROR(setup.game->PlayAll(played.moves));
  for (const SeatRecord& seat : played.seats) setup.seats.push_back({.name = seat.player});
  return setup;
}

std::string EventFile::Name() const { return io::TextOf(io::PathOf(path_).filename()); }

absl::StatusOr<std::shared_ptr<const Event>> EventFile::Read() {
  std::error_code error;  // The reader says more.
  const Stamp stamp = {std::filesystem::file_size(io::PathOf(path_), error),
                       std::filesystem::last_write_time(io::PathOf(path_), error)};
  const std::lock_guard lock(mutex_);
  if (!event_ || stamp != stamp_) {
    QIYUAN_ASSIGN_OR_RETURN(Event event, ReadEvent(path_));
    event_ = std::make_shared<const Event>(std::move(event));
    stamp_ = stamp;
  }
  return event_;
}

}  // namespace qiyuan::serve
