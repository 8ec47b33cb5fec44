#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "rules/common/status.h"
#include "tools/match/match_file.h"
#include "tools/match/merge.h"
#include "tools/match/tally.h"
#include "tools/serve/event.h"
#include "tools/tournament/entry_json.h"
#include "tools/tournament/journal.h"
#include "tools/tournament/progression.h"
#include "tools/tournament/standings.h"

namespace qiyuan::serve {
namespace {

using tournament::Tournament;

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
  const auto read_header = [&](const MatchHeader& header) { return TallyHeader(header, tally); };
  const auto read_game = [&](const PlayedGame& game) -> absl::Status {
    const std::int64_t before = tally->games();
    QIYUAN_RETURN_IF_ERROR(tally->Add(game));
    if (tally->games() > before) event.games.push_back({absl::StrCat(game.number), game});
    return absl::OkStatus();
  };
  QIYUAN_RETURN_IF_ERROR(ReadMatchFile(path, read_header, read_game));
  event.spec = tally->terms().game;
  event.scheduled = tally->schedule().Games();
  event.rankings = {{"", MatchStandings(*tally)}};
  return event;
}

Standing RowOf(const Tournament& history, const tournament::Standing& standing) {
  const tournament::GameCounts games = standing.CountGames();
  return {history.NameOf(standing.player), games.wins, games.draws, games.losses, standing.points};
}

// One for each group of each stage that has begun, the latest stage first.
std::vector<Ranking> TournamentRankings(const Tournament& history) {
  std::vector<Ranking> rankings;
  for (int stage = history.CurrentStage(); stage >= 0; --stage) {
    const bool is_over = stage < history.CurrentStage() || IsOver(history);
    for (const tournament::Standing& standing : Standings(history, stage, is_over)) {
      if (standing.rank == 0) {
        std::string title = history.plan().stages[stage].name;
        if (history.stages()[stage].groups > 1) absl::StrAppend(&title, " ", standing.group + 1);
        rankings.push_back({title});
      }
      rankings.back().rows.push_back(RowOf(history, standing));
    }
  }
  return rankings;
}

absl::StatusOr<Event> ReadTournamentEvent(const std::string& path) {
  QIYUAN_ASSIGN_OR_RETURN(const auto journal, tournament::Journal::Read(path));
  const Tournament& history = journal.tournament();
  Event event = {.title = history.plan().name,
                 .spec = history.plan().game,
                 .rankings = TournamentRankings(history)};
  // The journal keeps results but not moves.
  std::set<tournament::GameId> seen;
  QIYUAN_RETURN_IF_ERROR(ReadJsonLines(path, [&](const Json& line) -> absl::Status {
    if (!tournament::IsRefereedGame(line)) return absl::OkStatus();
    QIYUAN_ASSIGN_OR_RETURN(const auto refereed, tournament::RefereedGameFromJson(line));
    if (seen.insert(refereed.id()).second) {
      event.games.push_back({refereed.id().Text(), refereed.game});
    }
    return absl::OkStatus();
  }));
  return event;
}

}  // namespace

absl::StatusOr<Event> ReadEvent(const std::string& path) {
  return tournament::IsTournamentFile(path) ? ReadTournamentEvent(path) : ReadMatchEvent(path);
}

}  // namespace qiyuan::serve
