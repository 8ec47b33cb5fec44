// A file of self-play games: a header line, then a line for each game. It holds moves rather than
// features, so it stays useful when an evaluation changes.
//
// The lines are written in pieces, each a zstd frame with a checksum. So a kill or a bad byte costs
// one piece, and training can read the pieces in any order. Plain lines are read too.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "search/score.h"
#include "tools/match/append_file.h"

namespace qiyuan::train {

inline constexpr int kGamesInPiece = 20;
inline constexpr int kMostGames = 100'000'000;  // In one generation.

struct SelfPlayedGame {
  int number = 0;  // In its generation, from 0.
  std::string spec = {};
  std::string moves = {};  // Space-separated.
  // For each move, what the search that chose it saw for the mover. Nothing for a random move.
  std::vector<std::optional<Score>> scores = {};
  std::string start = {};  // The position, unless it is the game's one usual start.

  // A game from a record has no random moves, and may lack any of its scores.
  bool is_recorded = false;
  std::optional<double> lead = {};  // Seat 0's at the end of a record; 1 or -1 for a plain win.
};

// Where a piece lies in its file.
struct Extent {
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

struct GameFileVisitor {
  // `origin` is the header's, and empty if that is damaged.
  std::function<void(Extent, const std::string& origin, const std::vector<SelfPlayedGame>&)> piece;
  // Names the file, the place and the cause.
  std::function<void(const std::string& complaint)> damage = [](const std::string&) {};
};

bool IsGameFile(const std::string& path);

// `family` is the name in the training settings. A file of another, or of a later version, is
// refused. Damage is passed over.
absl::Status ScanGameFile(const std::string& path, const std::string& family,
                          const GameFileVisitor& visitor);

absl::StatusOr<std::string> ReadExtent(const std::string& path, Extent extent);
// The bytes are those of a piece that a scan found.
absl::StatusOr<std::vector<SelfPlayedGame>> GamesInPiece(absl::string_view bytes);

class GameFile {
 public:
  // Starts the file or goes on with it. `origin` says how its games are made.
  static absl::StatusOr<GameFile> Open(const std::string& path, const std::string& family,
                                       const std::string& origin);

  // As one piece.
  absl::Status Append(std::span<const SelfPlayedGame> games);

 private:
  explicit GameFile(std::unique_ptr<AppendFile> file) : file_(std::move(file)) {}

  std::unique_ptr<AppendFile> file_;
};

}  // namespace qiyuan::train
