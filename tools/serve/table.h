#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/interface/game.h"
#include "engine/settings/options.h"
#include "tools/play/final_count.h"
#include "tools/serve/game_clock.h"

namespace qiyuan::serve {

struct Occupant {
  bool is_engine = false;
  int level = kFullStrength;
  std::string name = {};
};

inline constexpr char kByResignation[] = "resignation";
inline constexpr char kByTime[] = "time";

// As Outcome, but also for ends that the rules know nothing of.
struct Ending {
  std::vector<Seat> winners;  // None in a draw.
  std::string reason;
};

struct TableSetup {
  std::unique_ptr<Game> game;
  std::vector<Occupant> seats = {};  // People take any that are left out.
  Pace pace = {};
  std::optional<Ending> ending = {};         // Of a game that was played elsewhere.
  std::map<int, std::string> comments = {};  // By the number of plies played before them.
};

// One game among people and engines: whose turn it is, who may see what, and how it ends.
// A refused call changes nothing.
class Table {
 public:
  explicit Table(TableSetup setup);

  const Game& game() const { return *game_; }
  std::unique_ptr<Game> GameAt(int ply) const;
  // Also for the ply that is yet to be played.
  Seat MoverAt(int ply) const;
  const std::vector<Occupant>& seats() const { return seats_; }
  const GameClock& clock() const { return clock_; }
  const std::optional<Ending>& ending() const { return ending_; }
  const std::optional<FinalCount>& final_count() const { return final_count_; }
  const std::map<int, std::string>& comments() const { return comments_; }
  // The mover's chance of winning, by the plies played. It rests on the mover's secrets.
  const std::map<int, float>& win_rates() const { return win_rates_; }
  // The seat whose secrets the browser is shown.
  Seat viewer() const { return viewer_; }

  bool MayKnowSecretsOf(Seat seat) const { return !game_->HasSecrets() || seat == viewer_; }
  bool IsEngineToMove() const { return !ending_ && seats_[game_->ToMove()].is_engine; }
  // Where only people play, a move from an earlier ply replaces the rest of the game.
  absl::Status CheckPersonMayMove(int ply) const;
  absl::Status CheckMayView(Seat seat) const;
  absl::Status CheckMayUndo() const;

  absl::Status PlayForPerson(int ply, absl::string_view move);
  void StartEngineClock() { clock_.Start(game_->ToMove()); }
  absl::Status PlayForEngine(absl::string_view move, Milliseconds spent);
  void NoteWinRate(int ply, float win_rate) { win_rates_[ply] = win_rate; }

  // Takes back the last move of a person, and all since.
  absl::Status Undo();
  absl::Status Resign();
  // People are taken to agree. An engine agrees unless it expects better.
  absl::Status OfferDraw();
  absl::Status View(Seat seat);
  // Ends the game if a person's time is up, and says whether it did.
  bool CallFlag();

 private:
  bool HasEngine() const;
  bool HasPerson() const;
  std::optional<int> LastPlyOfPerson() const;
  bool WouldDraw(Seat engine) const;
  absl::Status CheckPersonPlays() const;

  void TakeBackTo(int ply);
  void BeginTurn();
  void EndByRules();
  void End(Ending ending);
  void EndInLossFor(Seat loser, std::string reason);

  std::unique_ptr<Game> game_;
  std::vector<Occupant> seats_;
  GameClock clock_;
  std::optional<Ending> ending_;
  std::optional<FinalCount> final_count_;
  std::map<int, std::string> comments_;
  std::map<int, float> win_rates_;
  Seat viewer_ = 0;
};

}  // namespace qiyuan::serve
