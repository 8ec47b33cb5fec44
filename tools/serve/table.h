#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/settings/options.h"
#include "tools/play/final_count.h"
#include "tools/serve/game_clock.h"
#include "tools/serve/move_tree.h"

namespace qiyuan::serve {

struct Occupant {
  bool IsPerson() const { return !is_engine && !has_resigned; }

  bool is_engine = false;
  int level = kFullStrength;
  std::string name = {};
  std::string guest = {};     // The name of another engine, in place of ours.
  bool has_resigned = false;  // While other sides play on. A stand-in then makes its moves.
  double total = 0;           // Of the earlier games of a series.
  std::string memo = {};      // What only this seat is shown, such as its guesses.
};

// All that a table has beside its moves.
struct Sitting {
  std::vector<Occupant> seats = {};  // People take any that are left out.
  Pace pace = {};
  int game_number = 1;  // In its series.
  int void_deals = 0;
  int revision = 0;                                // Rises with every change.
  std::map<NodeId, records::Result> endings = {};  // A study may have had several main lines.
  NodeId head = kRoot;                             // Where the game stands.
  std::optional<NodeId> last_fixed = {};           // Nodes up to this one cannot be undone.
  Seat viewer = 0;                                 // Whose secrets the browser is shown.
  bool is_veiled = false;                          // Nobody's are, until the screen is handed over.
  std::string draft = {};                          // The mover's army, while it is being arranged.
  std::string overruled = {};                      // Stones, for CountFinalPosition.
  bool is_counting = false;                        // People may still do that.
};

struct TableSetup {
  records::Record record;  // Legal.
  Sitting sitting = {};
  // Of a table that was kept.
  std::vector<NodeId> ids = {};
  std::vector<Milliseconds> clocks = {};
};

// One game among people and engines: whose turn it is, who may see what, and how it ends. People
// alone, without clocks or secrets, have a study, whose main line they may change at will.
// A refused call changes nothing.
class Table {
 public:
  explicit Table(TableSetup setup);
  TableSetup Saved() const;
  // A new game of the same kind, with everyone moved on by one seat.
  TableSetup Rematch(std::uint64_t seed) const;

  const MoveTree& tree() const { return tree_; }
  const Sitting& sitting() const { return sitting_; }
  const std::vector<Occupant>& seats() const { return sitting_.seats; }
  NodeId head() const { return sitting_.head; }
  Seat viewer() const { return sitting_.viewer; }
  // At the head, as are the next three.
  const Game& game() const { return *game_; }
  const records::Result* ending() const;
  const std::optional<FinalCount>& final_count() const { return final_count_; }
  // By seat. None unless the game is over and was played for points.
  std::vector<double> Points() const;
  const GameClock& clock() const { return clock_; }

  bool IsStudy() const { return !HasEngine() && !clock_.IsSet() && !game_->HasSecrets(); }
  bool KeepsSecrets() const { return game_->HasSecrets() && ending() == nullptr; }
  bool MayKnowSecretsOf(Seat seat) const {
    return !game_->HasSecrets() || (seat == viewer() && !sitting_.is_veiled);
  }
  bool IsEngineToMove() const {
    return ending() == nullptr && !seats()[game_->ToMove()].IsPerson();
  }
  // Who is to have the screen, while it is veiled.
  Seat AwaitedSeat() const { return IsEngineToMove() ? viewer() : game_->ToMove(); }

  // `game` is that at the node.
  absl::Status CheckMayMove(NodeId node, const Game& game) const;
  absl::Status CheckMayView(Seat seat) const;
  absl::Status CheckMayUndo() const;
  absl::Status CheckPersonPlays() const;
  absl::Status CheckMayStudy() const;
  absl::Status CheckMayRemove(NodeId node) const;

  // The game's next move at the head, and otherwise a variation.
  absl::StatusOr<NodeId> PlayForPerson(NodeId node, absl::string_view move);
  void StartEngineClock() { clock_.Start(game_->ToMove()); }
  absl::Status PlayForEngine(absl::string_view move, Milliseconds spent);
  // Takes back the last move of a person, and all since; in a study, the newest move.
  absl::Status Undo();
  absl::Status Resign();
  void ResignFor(Seat seat) { Concede(seat, records::Ending::kResignation); }
  // People are taken to agree. An engine agrees unless it expects better, by its latest chances.
  absl::Status OfferDraw(const std::map<Seat, float>& chances);
  absl::Status View(Seat seat);
  // Concedes for a person whose time is up.
  void CallFlag();
  absl::Status SetDraft(const std::string& move);
  absl::Status SetMemo(const std::string& text);
  absl::Status Overrule(const std::string& stone);
  absl::Status AcceptCount();

  // These are in table_study.cc. AddLine returns the nodes of its moves.
  absl::StatusOr<std::vector<NodeId>> AddLine(NodeId node, const std::vector<std::string>& moves);
  absl::Status Annotate(NodeId node, const std::string& comment, const records::Properties& marks);
  absl::Status Promote(NodeId node);
  absl::Status Remove(NodeId node);

 private:
  bool HasEngine() const;
  bool HasPerson() const;
  bool HidesFromOthers(Seat seat) const;
  bool HidesFrom(Seat seat, Seat other) const;
  std::optional<NodeId> MoveToUndo() const;

  void Advance(NodeId node, std::optional<Milliseconds> spent);
  void MoveHeadTo(NodeId node);
  // After any edit. The head of a study goes to the end of the main line.
  void FollowTree();
  void BeginTurn();
  void EndByRules();
  void DealAgain();
  void End(records::Result result);
  void Concede(Seat loser, records::Ending ending);

  MoveTree tree_;
  Sitting sitting_;
  std::unique_ptr<Game> game_;
  GameClock clock_;
  Instant turn_began_ = Instant::clock::now();
  std::optional<FinalCount> final_count_;
};

inline absl::Status NotNow(absl::string_view cause) { return absl::FailedPreconditionError(cause); }

// For a game that begins now.
records::Record DatedRecordOf(const Game& game);

}  // namespace qiyuan::serve
