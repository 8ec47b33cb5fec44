#include "tools/train/recorded_games.h"

#include <optional>
#include <utility>

#include "engine/records/simplify.h"
#include "rules/common/rng.h"
#include "rules/common/status.h"
#include "tools/match/opening.h"
#include "tools/recording/game_files.h"

namespace qiyuan::train {
namespace {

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
    auto game = record.ok() ? GameOf(records::PlainGame(*record), wanted->info()) : std::nullopt;
    if (!game) {
      ++useless;
    } else if (known.insert(game->moves).second) {
      go_on = visit(*std::move(game));
    }
    return go_on;
  };
  for (const std::string& path : paths) {
    QIYUAN_ASSIGN_OR_RETURN(std::vector<std::string> files, FilesIn(path));
    Rng(0).Shuffle(files);
    for (const std::string& file : files) {
      if (go_on) VisitGames(file, {}, take);
    }
  }
  return useless;
}

}  // namespace qiyuan::train
