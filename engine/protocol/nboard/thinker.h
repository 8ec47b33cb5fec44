#pragma once

#include <atomic>
#include <future>
#include <memory>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/protocol/protocol.h"
#include "engine/session.h"

namespace qiyuan::nboard {

// Runs the commands that search, in the background and on copies of the game, and prints what they
// find. Each first lets the one before it finish. A depth of 0 means none was set.
class Thinker {
 public:
  Thinker(std::unique_ptr<Game> game, Output& output)
      : output_(output), session_(std::move(game)) {}
  ~Thinker() { Stop(); }

  absl::Status SetOption(absl::string_view name, absl::string_view value);

  void Go(const Game& game, const SeatClock& clock, int depth);
  void Hint(const Game& game, int lines, int depth);
  // Values every position of the game, from the last to the first.
  void Analyze(const Game& game, int depth);

  // Returns after the last line of output. A stopped `go` still gives its move.
  void Stop();
  void StopAfter(Milliseconds patience);
  // Allocates what a search would otherwise spend its time on.
  absl::Status Prepare();

 private:
  using Print = std::function<void(const SearchReport&)>;

  void Start(const Game& game, SearchRequest request, const Print& on_progress, Print on_done);
  void AnalyzeBackwards(Game& game, int depth);
  void Finish();

  Output& output_;
  Session session_;
  std::future<void> job_;
  bool analyzing_ = false;  // Then the job has the session to itself.
  std::atomic<bool> stopping_ = false;
};

}  // namespace qiyuan::nboard
