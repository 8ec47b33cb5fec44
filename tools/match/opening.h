#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "engine/interface/game.h"
#include "engine/player/player.h"

namespace qiyuan {

struct Opening {
  // `deal` shuffles, in games that deal and if there is no position.
  absl::StatusOr<std::unique_ptr<Game>> SetUp(const std::string& spec, std::uint64_t deal) const;

  std::string position = {};  // Empty for the usual start.
  std::string moves = {};     // Space-separated.
};

// The game's moves, space-separated.
std::string MovesText(const Game& game);

// Makes varied openings that a shallow search finds plausible and about level.
class OpeningMaker {
 public:
  static absl::StatusOr<OpeningMaker> Create(const Game& start, int plies);

  // The same seed gives the same opening, whatever was made before.
  Opening Make(std::uint64_t seed);

 private:
  OpeningMaker(const Game& start, int plies)
      : start_(start.Clone()), player_(start.NewPlayer()), plies_(plies) {}

  std::unique_ptr<Game> start_;
  std::unique_ptr<Player> player_;
  int plies_;
};

}  // namespace qiyuan
