#include "tools/rating/sources.h"

#include <fstream>
#include <map>

#include "engine/records/files.h"
#include "rules/text.h"
#include "tools/match/customs.h"
#include "tools/match/merge.h"
#include "tools/text_file.h"
#include "tools/tournament/encounter.h"
#include "tools/tournament/journal.h"

namespace qiyuan::rating {
namespace {

// PGN may open with a brace too, but not with a header of ours.
bool IsResultFile(const std::string& path) {
  std::ifstream file(records::PathOf(path), std::ios::binary);
  for (std::string line; std::getline(file, line) && !line.starts_with('[');) {
    if (line.find(R"("qiyuan-)") != std::string::npos) return true;
  }
  return false;
}

}  // namespace

absl::Status AddFile(const std::string& path, Sample& sample) {
  if (!IsResultFile(path)) {
    QIYUAN_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path));
    return AddPgn(path, text, sample);
  }
  if (!tournament::IsTournamentFile(path)) return AddMatchFile(path, sample);
  QIYUAN_ASSIGN_OR_RETURN(const auto journal, tournament::Journal::Read(path));
  AddTournament(journal.tournament(), sample);
  return absl::OkStatus();
}

absl::Status AddMatchFile(const std::string& path, Sample& sample) {
  std::optional<Tally> tally;
  std::vector<int> sides;
  std::map<std::int64_t, int> units;
  const auto read_header = [&](const MatchHeader& header) {
    QIYUAN_RETURN_IF_ERROR(TallyHeader(header, tally));
    sides = Sides(**NewGame(header.terms.game));
    return absl::OkStatus();
  };
  return ReadMatchFile(path, read_header, [&](const PlayedGame& game) {
    QIYUAN_RETURN_IF_ERROR(tally->CheckBelongs(game));
    if (tally->Has(game.number) || game.unplayed) return absl::OkStatus();
    const auto [unit, is_new] = units.try_emplace(tally->schedule().UnitOf(game.number));
    if (is_new) unit->second = sample.NewUnit();
    sample.Add(unit->second, game.seats, sides);
    return tally->Add(game);
  });
}

void AddTournament(const tournament::Tournament& event, Sample& sample) {
  for (const tournament::Table& table : event.tables()) {
    std::map<int, int> unit_of_opening;
    for (const int game : Judge(event, table).counted) {
      const tournament::GameResult& result = table.results.at(game);
      if (result.unplayed) continue;
      const int opening = OpeningIndex(event, {table.number, game});
      if (!unit_of_opening.contains(opening)) unit_of_opening[opening] = sample.NewUnit();
      sample.Add(unit_of_opening[opening], AsCounted(event.plan().stages[table.stage], result),
                 {0, 1, 2});
    }
  }
}

}  // namespace qiyuan::rating
