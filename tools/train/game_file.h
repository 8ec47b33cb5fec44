// A file of self-play games: a header line, then a line for each game. It holds moves rather than
// features, so it stays useful when an evaluation changes.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "search/score.h"
#include "tools/match/json_lines.h"

namespace qiyuan::train {

struct SelfPlayedGame {
  std::int64_t number = 0;  // In its generation, from 0.
  std::string spec = {};
  std::string moves = {};  // Space-separated.
  // For each move, what the search that chose it saw for the mover. Nothing for a random move.
  std::vector<std::optional<Score>> scores = {};
  std::string start = {};  // The position, in a game with secrets.
};

using GameVisitor = std::function<absl::Status(SelfPlayedGame game)>;

// `family` is the name in the training settings. A file of another is refused.
absl::Status ReadGameFile(const std::string& path, const std::string& family,
                          const GameVisitor& visit);

class GameFile {
 public:
  // Starts the file or goes on with it. `origin` says how its games are made.
  static absl::StatusOr<GameFile> Open(const std::string& path, const std::string& family,
                                       const std::string& origin);

  absl::Status Append(const SelfPlayedGame& game);

 private:
  explicit GameFile(std::unique_ptr<JsonLinesFile> file) : file_(std::move(file)) {}

  std::unique_ptr<JsonLinesFile> file_;
};

}  // namespace qiyuan::train
