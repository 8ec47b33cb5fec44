#include "tools/train/data/recorded_games.h"

#include <algorithm>
#include <utility>

#include "absl/hash/hash.h"
#include "engine/records/simplify.h"
#include "rules/common/rng.h"
#include "rules/common/status.h"
#include "tools/match/opening.h"
#include "tools/process/system.h"
#include "tools/recording/game_files.h"

namespace qiyuan::train {
namespace {

// Seat 0's. A loss on time or by forfeit says nothing of the position.
std::optional<double> LeadOf(const records::Result& result, bool needs_margin) {
  if (!result.finished || result.ending == records::Ending::kTime ||
      result.ending == records::Ending::kForfeit) {
    return std::nullopt;
  }
  if (result.IsDraw()) return 0;
  if (needs_margin && !result.margin) return std::nullopt;
  return (result.WonBy(0) ? 1 : -1) * (needs_margin ? result.margin.value_or(0) : 1);
}

std::size_t HashOfGame(const SelfPlayedGame& game) { return absl::HashOf(game.start, game.moves); }

}  // namespace

absl::StatusOr<std::vector<std::string>> DataFilesIn(const std::vector<std::string>& paths) {
  std::vector<std::string> all;
  for (const std::string& path : paths) {
    QIYUAN_ASSIGN_OR_RETURN(std::vector<std::string> files, FilesIn(path));
    Rng(0).Shuffle(files);
    all.insert(all.end(), files.begin(), files.end());
  }
  return all;
}

RecordImporter::RecordImporter(const std::vector<std::string>& specs,
                               const TrainingSettings& training, DamageReport& damage)
    : training_(training), damage_(damage) {
  for (const std::string& spec : specs) wanted_.push_back(NewGame(spec).value());
}

void RecordImporter::Exclude(const SelfPlayedGame& game, bool takes_number) {
  known_.insert(HashOfGame(game));
  if (takes_number) next_number_ = std::max(next_number_, game.number + 1);
}

// Up to the first move that the strict rules refuse, such as one after two passes.
absl::StatusOr<SelfPlayedGame> RecordImporter::GameOf(const records::Record& record) const {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, records::StartOf(record));
  const auto is_alike = [&](const std::unique_ptr<Game>& wanted) {
    return &wanted->info() == &game->info() && wanted->Seats() == game->Seats();
  };
  if (std::ranges::none_of(wanted_, is_alike)) return BadInput("it is a game of ", record.spec);
  SelfPlayedGame played = {.spec = record.spec,
                           .start = record.start,
                           .is_recorded = true,
                           .lead = LeadOf(record.result, training_.certainty.has_value())};
  for (const records::RecordedMove& move : record.moves) {
    if (move.seat != game->ToMove() || !game->Play(move.text).ok()) break;
    played.scores.push_back(move.score ? std::optional(std::clamp(*move.score, -kWin, kWin))
                                       : std::nullopt);
  }
  if (played.scores.empty()) return BadInput("it has no moves");
  played.moves = MovesText(*game);
  return played;
}

absl::Status RecordImporter::Import(const std::vector<std::string>& files, int end,
                                    GameFile& into) {
  std::vector<SelfPlayedGame> piece;
  absl::Status status;
  const auto goes_on = [&] { return status.ok() && next_number_ < end && !Interrupted(); };
  for (auto file = files.begin(); file != files.end() && goes_on(); ++file) {
    int count = 0;
    const auto take = [&](const absl::StatusOr<records::Record>& record) {
      auto game = record.ok() ? GameOf(records::PlainGame(*record)) : record.status();
      ++count;
      if (!game.ok()) {
        ++passed_over_;
        const std::string place = record.ok() ? absl::StrCat(*file, ": game ", count, ": ") : "";
        damage_.Add(absl::StrCat(place, game.status().message()));
      } else if (known_.insert(HashOfGame(*game)).second) {
        game->number = next_number_++;
        piece.push_back(*std::move(game));
        if (piece.size() == kGamesInPiece) status = into.Append(std::exchange(piece, {}));
      }
      return goes_on();
    };
    VisitGames(*file, {.spec = wanted_.front()->spec().Text()}, take);
  }
  if (Interrupted()) return absl::CancelledError("interrupted");
  return status.ok() && !piece.empty() ? into.Append(piece) : status;
}

}  // namespace qiyuan::train
