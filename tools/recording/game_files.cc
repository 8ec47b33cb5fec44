#include "tools/recording/game_files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/io/files.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "tools/cli/text_file.h"
#include "tools/match/match_file.h"
#include "tools/recording/recorder.h"
#include "tools/tournament/entry_json.h"
#include "tools/tournament/journal.h"

namespace qiyuan {
namespace {

struct PlayedGames {
  std::string spec;
  std::map<std::pair<int, std::int64_t>, PlayedGame> games;  // By table and number.
};

absl::StatusOr<PlayedGames> ReadPlayedGames(const std::string& path) {
  PlayedGames played;
  if (!tournament::IsTournamentFile(path)) {
    const auto read_header = [&](const MatchHeader& header) {
      played.spec = header.terms.game;
      return absl::OkStatus();
    };
    QIYUAN_RETURN_IF_ERROR(ReadMatchFile(path, read_header, [&](const PlayedGame& game) {
      played.games.emplace(std::pair(0, game.number), game);
      return absl::OkStatus();
    }));
    return played;
  }
  QIYUAN_ASSIGN_OR_RETURN(const auto journal, tournament::Journal::ForFile(path));
  played.spec = journal.tournament().plan().game;
  QIYUAN_RETURN_IF_ERROR(ReadJsonLines(path, [&](const Json& line) -> absl::Status {
    if (!tournament::IsRefereedGame(line)) return absl::OkStatus();
    QIYUAN_ASSIGN_OR_RETURN(const auto refereed, tournament::RefereedGameFromJson(line));
    played.games[{refereed.table, refereed.game.number}] = refereed.game;
    return absl::OkStatus();
  }));
  return played;
}

}  // namespace

bool IsResultFile(const std::string& path) {
  // A pipe could not be read a second time.
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(io::PathOf(path), ignored)) return false;
  std::ifstream file(io::PathOf(path), std::ios::binary);
  for (std::string raw; std::getline(file, raw);) {
    const absl::string_view line = absl::StripAsciiWhitespace(absl::StripPrefix(raw, "\uFEFF"));
    if (line.empty() || line.front() == '#') continue;
    return line.front() == '{' &&
           records::ContainsAny(line, {R"("qiyuan-match")", R"("qiyuan-tournament")"});
  }
  return false;
}

void VisitGames(const std::string& path, records::ReadOptions options,
                const records::RecordVisitor& visit) {
  options.encoding = InputEncoding();
  if (!IsResultFile(path)) return records::VisitRecordFile(path, options, visit);
  absl::StatusOr<PlayedGames> played = ReadPlayedGames(path);
  if (played.ok())
    std::erase_if(played->games, [](const auto& entry) { return entry.second.unplayed; });
  if (!played.ok() || played->games.empty()) {
    visit(played.ok() ? BadInput(path, " holds no game with moves") : played.status());
    return;
  }
  const std::string event = io::TextOf(io::PathOf(path).stem());
  for (const auto& [place, game] : played->games) {
    const std::string table = place.first > 0 ? absl::StrCat("table ", place.first) : "";
    absl::StatusOr<records::Record> record =
        RecordOfPlayed({.event = event, .site = table}, played->spec, game);
    if (!record.ok())
      record = BadInput(path, ": game ", game.number, ": ", record.status().message());
    if (!visit(std::move(record))) return;
  }
}

absl::StatusOr<records::Record> LoadGame(const std::string& path,
                                         const records::ReadOptions& options, std::int64_t number) {
  absl::StatusOr<records::Record> last;
  std::int64_t count = 0;
  VisitGames(path, options, [&](absl::StatusOr<records::Record> record) {
    last = std::move(record);
    return ++count < number;
  });
  if (count == number || !last.ok()) return last;
  return BadInput(path, " has no game ", number, "; its last is game ", count);
}

absl::StatusOr<std::vector<std::string>> FilesIn(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::is_regular_file(io::PathOf(path), error)) return std::vector{path};
  std::vector<std::string> files;
  fs::recursive_directory_iterator entry(io::PathOf(path), error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    if (!entry->is_directory(error)) files.push_back(io::TextOf(entry->path()));
  }
  if (error) return BadInput("cannot read ", path, ": ", error.message());
  std::ranges::sort(files);
  return files;
}

}  // namespace qiyuan
