#pragma once

#include <memory>
#include <string>

#include "tools/match/contestant.h"
#include "tools/process/child_process.h"

namespace qiyuan {

// Another program, spoken to through its protocol's Client. It is gone when this object is.
class ExternalContestant final : public Contestant {
 public:
  enum class Exit { kOnRequest, kAtEndOfInput, kKilled };

  ExternalContestant(const EngineSettings& engine, const RunContext& context)
      : engine_(engine), context_(context) {}
  ~ExternalContestant() override;

  // Runs the program and greets it. Returns the name it gives.
  absl::StatusOr<std::string> Start(const Game& game);
  // Asks it to quit, then closes its input, then kills it; says which of these it took.
  Exit Dismiss(bool ask_first = true);

  absl::Status NewGame(const Game& game, Seat seat, const MoveRequest& start,
                       std::uint64_t seed) override;
  Turn Think(const Game& game, const MoveRequest& request,
             std::optional<Microseconds> limit) override;
  void Ponder(const Game& game, const MoveRequest& request) override;
  absl::Status EndGame(const Game& game, Outcome outcome) override;
  bool CountsWholeSeconds() const override { return client_->CountsWholeSeconds(); }
  bool PlaysOneGame() const override { return client_->PlaysOneGame(); }

 private:
  void Allow(Microseconds time) { process_->SetDeadline(ChildProcess::Clock::now() + time); }
  // Follows every exchange, off the clock.
  absl::Status Conclude(absl::Status status);
  void PassOnWarnings() const;
  void Note(Traffic traffic, absl::string_view text);

  const EngineSettings& engine_;
  const RunContext& context_;
  std::string traffic_;  // Not yet logged.
  int process_id_ = 0;   // Tells the instances of one engine apart in the log.
  bool responsive_ = false;
  std::unique_ptr<ChildProcess> process_;
  std::unique_ptr<Client> client_;
};

}  // namespace qiyuan
