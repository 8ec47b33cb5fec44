#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/player/session.h"
#include "engine/protocol/protocol.h"
#include "engine/protocol/uci_family/dialect.h"
#include "engine/protocol/uci_family/go_command.h"
#include "engine/protocol/uci_family/option_table.h"

namespace qiyuan::uci_family {

// The engine's side of the commands that all dialects have. Every accepted `go` gets exactly one
// answer, however its search ends.
class Engine : public Protocol {
 public:
  bool Handle(absl::string_view line) override;
  void Refuse(const absl::Status& cause) override;
  void EndOfInput() override;

 protected:
  using Handler = std::function<absl::Status(Operands words)>;
  // The dialect's names for options, by their keys. Any other key is announced in its usual case.
  using OptionNames = std::map<std::string, std::string>;

  Engine(const Dialect& dialect, const OptionNames& names, std::unique_ptr<Game> game,
         Output& output);

  // Adds a command, or replaces a common one.
  void On(const std::string& command, Handler handler) { commands_[command] = std::move(handler); }
  void OnBare(const std::string& command, const std::function<void()>& action);
  // Some xiangqi GUIs leave out the word "position".
  void AcceptBarePositions();

  // The mover's clock, if the command has one. `movetime` is seen to by the caller.
  virtual std::optional<SeatClock> ReadClock(const GoCommand& go, Seat mover) const = 0;
  virtual absl::Status Go(const GoCommand& go) { return StartSearch(go, {}); }
  virtual absl::Status SetOption(const Assignment& assignment) { return options_.Set(assignment); }

  // Adds the command's own limits to those given.
  absl::Status StartSearch(const GoCommand& go, SearchLimits limits);
  // Looks for a mate by checks. `on_done` is called once, also if the position was refused.
  void StartSolving(std::optional<Milliseconds> time, const Session::SolvedCallback& on_done);
  virtual absl::Status SetPosition(Operands words);
  // The moves in their standard spelling. Each must be legal in the present position.
  absl::StatusOr<std::vector<std::string>> CheckMoves(const std::vector<std::string>& moves) const;
  // Whether the GUI is waiting for the answer to a `go`.
  bool OwesAnswer() const { return owes_refusal_ || session_.Searching(); }
  void StopSearch();
  void StartNewGame();
  void Quit();
  void Say(absl::string_view line) { output_.Line(line); }
  void Complain(absl::string_view about, const absl::Status& cause);

  virtual absl::Status GetReady();

  Session& session() { return session_; }
  OptionTable& options() { return options_; }
  // Or why the latest one was refused.
  const absl::StatusOr<std::unique_ptr<Game>>& position() const { return position_; }

 private:
  void AddCommands();
  void AddOptions(const OptionNames& names);
  absl::Status SetRule(const std::string& key, absl::string_view value);

  void Introduce();
  absl::Status PonderHit(Operands words);
  absl::Status Perft(int depth);
  // Scripts pipe in `go perft` and then `quit`, so only `stop` cuts a count short.
  void AwaitPerft();
  absl::Status ShowBoard();
  std::optional<SeatClock> FullClock(const GoCommand& go) const;
  void Answer(const absl::StatusOr<SearchReport>& report);

  // Changing the player would end a search that the GUI has not stopped, so it waits.
  void WhenIdle(std::function<void()> change);
  void ApplyWaitingChanges();

  const Dialect& dialect_;
  Output& output_;
  std::map<std::string, Handler> commands_;
  OptionTable options_;
  std::vector<std::function<void()>> waiting_changes_;

  absl::StatusOr<std::unique_ptr<Game>> position_;
  std::string position_text_ = "startpos";  // To set it up again when a rule changes.
  Seat mover_ = 0;                          // In the latest search.
  bool pondering_ = false;
  bool counting_ = false;      // The session's job is a perft.
  bool owes_refusal_ = false;  // An endless `go` came without a position, and awaits `stop`.
  bool has_searched_ = false;  // Since the player last forgot its tables.
  bool quitting_ = false;
  std::atomic<bool> draw_offered_ = false;
  Session session_;  // Last, so that its search ends before anything that the search uses.
};

}  // namespace qiyuan::uci_family
