#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/books/book.h"
#include "engine/player/player.h"
#include "engine/protocol/protocol.h"
#include "engine/settings/clock.h"

namespace qiyuan::nboard {

// Runs the commands that search, in the background and on copies of the game, and prints what they
// find. Each first winds up the one before it. A depth of 0 means none was set.
//
// It has no Session, whose jobs are single searches: one ping has to stop a whole run of them.
class Thinker {
 public:
  Thinker(const Game& game, Output& output)
      : output_(output), game_(game.info()), player_(game.NewPlayer()) {}
  ~Thinker() { Stop(); }

  absl::Status SetOption(absl::string_view name, absl::string_view value);
  // Allocates what a search would otherwise spend its time on.
  absl::Status Prepare(const Game& game);

  void Go(const Game& game, const SeatClock& clock, int depth);
  void Hint(const Game& game, int lines, int depth);
  // Values every position of the game, from the last to the first.
  void Analyze(const Game& game, int depth);

  // Returns after the last line of output. A stopped `go` still gives its move.
  void Stop();
  // The same, after a short wait for the search to end by itself.
  void WindUp();

 private:
  void Start(const Game& game, TimeBudget budget, std::function<absl::Status(Game&)> work);

  absl::Status PrintMove(const Game& game, int depth);
  absl::Status PrintHints(Game& game, int lines, int depth);
  absl::Status PrintAnalysis(Game& game, int depth);
  std::optional<SearchReport> SolveEachMove(Game& game, int lines);
  absl::StatusOr<SearchReport> Search(const Game& game, const SearchLimits& limits,
                                      const ProgressCallback& on_progress = {});

  Output& output_;
  const GameInfo& game_;
  EngineOptions options_;
  std::unique_ptr<Book> book_;
  Rng book_rng_{options_.seed};
  std::unique_ptr<Player> player_;
  std::optional<SearchControl> control_;
  std::future<void> job_;
};

}  // namespace qiyuan::nboard
