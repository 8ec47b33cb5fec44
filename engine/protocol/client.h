// The referee's side of a line protocol. It knows nothing of processes, so a test can script it.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "engine/settings/clock.h"
#include "search/score.h"

namespace qiyuan {

// Lines to and from an engine. The referee sets a deadline before each call to a Client: a
// channel fails with kDeadlineExceeded when it passes, and with kUnavailable when the engine has
// gone. Clients pass both on.
class Channel {
 public:
  virtual ~Channel() = default;

  // Adds the final newline. The text may hold several lines.
  virtual absl::Status Send(absl::string_view text) = 0;
  // One line, without its CR or LF.
  virtual absl::StatusOr<std::string> Receive() = 0;
};

struct MoveRequest {
  // The mover's time. `remaining` is all the main time that this move may use.
  SeatClock clock = {};
  SeatClock opponent_clock = {};  // With more than two seats, the next seat's.
  std::uint64_t nodes = 0;        // Zero means no limit, as does a depth of zero.
  int depth = 0;
};

struct MoveReply {
  std::string move;  // In our notation, and unchecked. Empty if the engine resigned.
  bool resigned = false;
  std::optional<Score> score = {};  // For the mover; mates as in search/score.h.
  int depth = 0;
  std::uint64_t nodes = 0;
};

// A client may be handed a whole game with secrets. It sends only its own seat's view and reports.
// It fails with kInvalidArgument when the engine refuses something or answers nonsense.
class Client {
 public:
  using Options = std::vector<std::pair<std::string, std::string>>;

  virtual ~Client() = default;

  // The handshake for games of this spec. Returns the engine's name, or "" if it gave none.
  // Refuses a game that the protocol cannot carry.
  virtual absl::StatusOr<std::string> Greet(const Game& game, const Options& options) = 0;
  // `game` may hold opening moves already. `start` has the clocks as they start.
  virtual absl::Status NewGame(const Game& game, Seat seat, const MoveRequest& start) = 0;
  // Tells the engine what has happened since, as far as the protocol can off the clock.
  virtual absl::Status CatchUp(const Game& /*game*/) { return absl::OkStatus(); }
  // Follows CatchUp. The whole call is on the engine's clock.
  virtual absl::StatusOr<MoveReply> Think(const Game& game, const MoveRequest& request) = 0;
  // Asked before Greet. Returns whether the protocol lets an engine think on the opponent's time.
  virtual bool AllowPondering() { return false; }
  // Follows the engine's own move, off the clock. `request` is as it would be for the next one.
  virtual absl::Status Ponder(const Game& /*game*/, const MoveRequest& /*request*/) {
    return absl::OkStatus();
  }
  // Comes before EndGame.
  virtual absl::Status StopPondering() { return absl::OkStatus(); }
  // `outcome` is the referee's, which may come from a forfeit or an adjudication.
  virtual absl::Status EndGame(const Game& /*game*/, Outcome /*outcome*/) {
    return absl::OkStatus();
  }
  // Asks the engine to exit, without waiting.
  virtual void Quit() = 0;

  // Whether the engine can be told only whole seconds. The referee then rounds its time up too.
  virtual bool CountsWholeSeconds() const { return false; }
  // Whether the engine may exit after EndGame. Each game then gets a new process.
  virtual bool PlaysOneGame() const { return false; }
  // What the user should hear, once, about how this engine or protocol bends the match's terms.
  virtual std::vector<std::string> Warnings() const { return {}; }
};

}  // namespace qiyuan
