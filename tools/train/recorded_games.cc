#include "tools/train/recorded_games.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "engine/io/files.h"
#include "engine/records/record.h"
#include "rules/common/rng.h"
#include "rules/common/status.h"
#include "tools/match/opening.h"

namespace qiyuan::train {
namespace {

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
  Rng(0).Shuffle(files);
  return files;
}

// Up to the first move that the strict rules refuse, such as one after two passes.
std::optional<SelfPlayedGame> GameOf(const records::Record& record, const GameInfo& wanted) {
  const auto game = NewGame(record.spec);
  if (!game.ok() || &(*game)->info() != &wanted || !record.start.empty()) return std::nullopt;
  for (const records::RecordedMove& move : record.moves) {
    if (move.seat != (*game)->ToMove() || !(*game)->Play(move.text).ok()) break;
  }
  if ((*game)->Plies() == 0) return std::nullopt;
  SelfPlayedGame played = {.spec = record.spec, .moves = MovesText(**game)};
  played.scores.assign((*game)->Plies(), 0);
  return played;
}

}  // namespace

absl::StatusOr<int> VisitRecordedGames(const std::vector<std::string>& paths,
                                       const std::string& spec, KnownGames& known,
                                       const std::function<bool(SelfPlayedGame game)>& visit) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> wanted, NewGame(spec));
  int useless = 0;
  bool go_on = true;
  const auto take = [&](const absl::StatusOr<records::Record>& record) {
    auto game = record.ok() ? GameOf(*record, wanted->info()) : std::nullopt;
    if (!game) {
      ++useless;
    } else if (known.insert(game->moves).second) {
      go_on = visit(*std::move(game));
    }
    return go_on;
  };
  for (const std::string& path : paths) {
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<std::string> files, FilesIn(path));
    for (const std::string& file : files) {
      if (go_on) records::VisitRecordFile(file, {}, take);
    }
  }
  return useless;
}

}  // namespace qiyuan::train
