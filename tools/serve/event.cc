#include "tools/serve/event.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rules/text.h"
#include "tools/match/match_file.h"
#include "tools/match/tally.h"

namespace qiyuan::serve {
namespace {

constexpr int kGamesOnPage = 50;

std::vector<Standing> MatchStandings(const Tally& tally) {
  std::vector<Standing> standings;
  for (std::size_t i = 0; i < tally.engines().size(); ++i) {
    const Results& results = tally.engines()[i].results;
    standings.push_back({tally.terms().engines[i].name, results.wins, results.draws, results.losses,
                         static_cast<double>(2 * results.wins + results.draws) / 2});
  }
  std::stable_sort(standings.begin(), standings.end(),
                   [](const auto& one, const auto& other) { return one.points > other.points; });
  return standings;
}

absl::StatusOr<Event> ReadMatchEvent(const std::string& path) {
  Event event;
  std::optional<Tally> tally;
  const auto read_header = [&](const MatchHeader& header) -> absl::Status {
    if (tally) return CheckSameTerms(tally->terms(), header.terms);
    QIYUAN_ASSIGN_OR_RETURN(tally, Tally::Create(header.terms));
    return absl::OkStatus();
  };
  const auto read_game = [&](const PlayedGame& game) -> absl::Status {
    const std::int64_t before = tally->games();
    QIYUAN_RETURN_IF_ERROR(tally->Add(game));
    if (tally->games() > before) event.games.push_back({absl::StrCat(game.number), game});
    return absl::OkStatus();
  };
  QIYUAN_RETURN_IF_ERROR(ReadMatchFile(path, read_header, read_game));
  event.title = event.spec = tally->terms().game;
  event.scheduled = tally->schedule().Games();
  event.rankings = {{"", MatchStandings(*tally)}};
  return event;
}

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
  Json json = {{"title", event.title},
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

std::string EventFile::Name() const { return std::filesystem::path(path_).filename().string(); }

absl::StatusOr<std::shared_ptr<const Event>> EventFile::Read() {
  std::error_code error;  // The reader says more.
  const Stamp stamp = {std::filesystem::file_size(path_, error),
                       std::filesystem::last_write_time(path_, error)};
  const std::lock_guard lock(mutex_);
  if (!event_ || stamp != stamp_) {
    QIYUAN_ASSIGN_OR_RETURN(Event event, ReadMatchEvent(path_));
    event_ = std::make_shared<const Event>(std::move(event));
    stamp_ = stamp;
  }
  return event_;
}

}  // namespace qiyuan::serve
