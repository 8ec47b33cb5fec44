#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game_info.h"
#include "rules/glyphs.h"
#include "rules/options.h"
#include "rules/outcome.h"

namespace qiyuan {

class Player;

// A game in progress, behind text. A refused call changes nothing.
//
// A game with secrets is either whole, as a referee has it, or, after SetView, known from one seat
// only. Calls that need more than is known are refused.
class Game {
 public:
  virtual ~Game() = default;
  virtual std::unique_ptr<Game> Clone() const = 0;
  // A player for any game of this name, whatever its options.
  virtual std::unique_ptr<Player> NewPlayer() const = 0;

  virtual const GameInfo& info() const = 0;
  virtual const GameSpec& spec() const = 0;
  virtual bool HasSecrets() const = 0;
  virtual int Seats() const = 0;
  virtual Seat ToMove() const = 0;
  virtual bool Allied(Seat one, Seat other) const = 0;

  // Starts again from a position's text, or from "startpos", which deals anew.
  virtual absl::Status SetPosition(absl::string_view text) = 0;
  virtual absl::StatusOr<std::string> PositionText() const = 0;
  // The position that the moves were played from; empty if only a view is known.
  virtual std::string StartText() const = 0;

  // By the strict rules, for the seat to move.
  virtual absl::Status Play(absl::string_view move) = 0;
  // As GUIs expect: rules about the path and the number of moves are waived, and so is the turn
  // in games that allow it.
  virtual absl::Status PlayAs(Seat seat, absl::string_view move) = 0;
  // A copy in which `seat` is to move, as PlayAs would see it. For searching out of turn.
  virtual absl::StatusOr<std::unique_ptr<Game>> WithTurn(Seat seat) const = 0;
  // Takes back one move or report; false if there is none.
  virtual bool Undo() = 0;

  // The moves since the start, in standard spelling; reports if only a view is known.
  virtual int Plies() const = 0;
  virtual const std::string& MoveAt(int ply) const = 0;
  virtual Seat MoverAt(int ply) const = 0;

  // None once the game is over, or if only another seat's view is known.
  virtual std::vector<std::string> LegalMoves() const = 0;
  virtual Outcome Result() const = 0;
  // One for each seat. Refused until the game is over.
  virtual absl::StatusOr<std::vector<double>> Scores() const = 0;
  // Cancelled as soon as `stopped` says so, which it must then go on saying.
  virtual absl::StatusOr<std::uint64_t> PerftUntil(int depth,
                                                   const std::function<bool()>& stopped) const = 0;
  absl::StatusOr<std::uint64_t> Perft(int depth) const { return PerftUntil(depth, {}); }

  // Without secrets a view is the position and a report is the move.
  virtual absl::StatusOr<std::string> ViewText(Seat seat) const = 0;
  virtual absl::StatusOr<std::string> StartViewText(Seat seat) const = 0;
  virtual const std::string& ReportAt(int ply, Seat seat) const = 0;
  virtual absl::Status SetView(Seat seat, absl::string_view text) = 0;
  virtual absl::Status Observe(absl::string_view report) = 0;

  // The board as `seat` sees it.
  virtual absl::StatusOr<std::string> Diagram(Seat seat, Glyphs glyphs) const = 0;
  // A question that only this game has, such as "forbidden", answered as the seat to move sees it.
  virtual absl::StatusOr<std::string> Ask(absl::string_view question) const = 0;

  // All of the space-separated moves, or none. The error names the move that failed.
  absl::Status PlayAll(absl::string_view moves);
  // Refuses a game that is over, and says why it is.
  absl::Status RequireOngoing() const;
  // Whether "pass" is the only legal move.
  bool MustPass() const;
};

// `seed` shuffles the deal, in games that have one.
absl::StatusOr<std::unique_ptr<Game>> NewGame(absl::string_view spec, std::uint64_t seed = 0);

std::vector<const GameInfo*> ListGames();

// "ongoing", "draw", or "win" and the winning seats.
std::string OutcomeText(Outcome outcome);

}  // namespace qiyuan
