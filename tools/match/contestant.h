#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/protocol/client.h"
#include "tools/match/engine_settings.h"
#include "tools/match/run_context.h"

namespace qiyuan {

struct Turn {
  absl::StatusOr<MoveReply> reply;
  Microseconds spent{0};
};

// One running instance of an engine, which holds one seat at a time. A call fails with
// kDeadlineExceeded if the engine hangs, kUnavailable if it has gone, kCancelled if the run is
// stopping, and otherwise if the engine refuses or talks nonsense.
class Contestant {
 public:
  virtual ~Contestant() = default;

  // `game` may be under way. With the same seed a built-in player repeats its node-limited moves.
  virtual absl::Status NewGame(const Game& game, Seat seat, const MoveRequest& start,
                               std::uint64_t seed) = 0;
  // Gives up once the move has taken `limit`. The caller still has to check the time spent.
  virtual Turn Think(const Game& game, const MoveRequest& request,
                     std::optional<Microseconds> limit) = 0;
  // After its own move, if its settings say so. A failure shows in its next turn.
  virtual void Ponder(const Game& /*game*/, const MoveRequest& /*request*/) {}
  virtual absl::Status EndGame(const Game& game, Outcome outcome) = 0;

  virtual bool CountsWholeSeconds() const { return false; }
  virtual bool PlaysOneGame() const { return false; }
};

// Whether a call failed because the engine hangs or has gone.
inline bool IsUnresponsive(const absl::Status& status) {
  return absl::IsDeadlineExceeded(status) || absl::IsUnavailable(status);
}

inline const std::string& ProtocolOf(const EngineSettings& engine, const Game& game) {
  return engine.protocol.empty() ? game.info().protocol : engine.protocol;
}

// Both are for games of this spec, and keep references to the settings and the context.
absl::StatusOr<std::unique_ptr<Contestant>> StartBuiltIn(const EngineSettings& engine,
                                                         const Game& game,
                                                         const RunContext& context);
absl::StatusOr<std::unique_ptr<Contestant>> StartExternal(const EngineSettings& engine,
                                                          const Game& game,
                                                          const RunContext& context);

inline absl::StatusOr<std::unique_ptr<Contestant>> StartContestant(const EngineSettings& engine,
                                                                   const Game& game,
                                                                   const RunContext& context) {
  return (engine.IsBuiltIn() ? StartBuiltIn : StartExternal)(engine, game, context);
}

}  // namespace qiyuan
