#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/match/adjudication.h"
#include "tools/match/contestant.h"
#include "tools/match/opening.h"
#include "tools/match/played_game.h"

namespace qiyuan {

// The move by which the referee, and nobody else, skips a turn.
inline constexpr char kSkippedTurn[] = "timeout";

struct GameSetup {
  std::int64_t number = 0;
  std::string spec;
  // By seat. The settings must outlive the referee, which knows an engine by this address.
  std::vector<const EngineSettings*> engines;
  Opening opening = {};
  std::uint64_t deal = 0;  // The games of a round share it.
  std::uint64_t seed = 0;  // For the built-in players.
  Adjudication adjudication = {};
  // Called on the game's thread at the start and after every move, off the clock.
  std::function<void(const Game& game)> watch = {};
};

// Plays games one after another by our rules, and keeps the engines of one game for the next.
// Each seat has an instance of its own. When an engine forfeits or resigns, all the seats of the
// other engines win.
class Referee {
 public:
  explicit Referee(const RunContext& context) : context_(context) {}

  // Whatever an engine does wrong is in the result. Fails only if the setup is wrong or, with
  // kCancelled, if the run is stopping.
  absl::StatusOr<PlayedGame> Play(const GameSetup& setup);

 private:
  class Bout;

  struct Chair {
    const EngineSettings* engine = nullptr;
    std::unique_ptr<Contestant> contestant = {};  // Null until started, and after a fault.
  };

  void Reseat(const GameSetup& setup);

  const RunContext& context_;
  std::string spec_;
  std::vector<Chair> chairs_;  // By seat.
  // Those of an engine that has fewer seats in this game than it had before, as a landlord has.
  std::vector<Chair> spares_;
};

}  // namespace qiyuan
