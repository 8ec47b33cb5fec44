#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/synchronization/notification.h"
#include "engine/books/book.h"
#include "engine/interface/game.h"
#include "engine/player/player.h"
#include "engine/settings/clock.h"
#include "engine/settings/options.h"

namespace qiyuan {

struct SearchRequest {
  enum class Mode {
    kMove,      // Answers as soon as a limit is reached.
    kAnalysis,  // Ignores the clock, and holds its answer until Stop.
    kPonder,    // As analysis until PonderHit, then as a move.
  };

  bool IsLimited() const { return clock.IsLimited() || limits.nodes > 0 || limits.depth > 0; }

  Mode mode = Mode::kMove;
  SeatClock clock = {};
  SearchLimits limits = {};
};

// One engine as a protocol sees it: a game, the options, and a search in the background.
// One thread calls it. Members that touch the player first end a running search as Finish does.
class Session {
 public:
  using DoneCallback = std::function<void(const absl::StatusOr<SearchReport>&)>;
  using SolvedCallback = std::function<void(const absl::StatusOr<Solution>&)>;

  explicit Session(std::unique_ptr<Game> game);
  // With the options of `like`, whose game has the same name, and what it has loaded but its book.
  Session(std::unique_ptr<Game> game, const Session& like);
  ~Session() { Stop(); }

  Game& game() { return *game_; }
  const Game& game() const { return *game_; }
  const EngineOptions& options() const { return options_; }

  // Starts that game and clears all search state.
  absl::Status SetGame(absl::string_view spec);
  // Takes over a game set up elsewhere. Search state is kept if the spec is the same. The options
  // that name files and parameters lapse if the game has another name and they do not fit it.
  absl::Status AdoptGame(std::unique_ptr<Game> game);
  absl::Status SetOption(absl::string_view name, absl::string_view value);
  // All options at once. A refusal changes nothing.
  absl::Status Configure(const EngineOptions& options);
  absl::Status Prepare();
  void Clear();
  // About the session's own game, or another with its spec.
  absl::StatusOr<std::string> Opinion(const std::string& question) {
    return Opinion(*game_, question);
  }
  absl::StatusOr<std::string> Opinion(const Game& game, const std::string& question,
                                      bool ends_by_agreement = true);

  // Searches a copy of `game`, which has the session's spec, on another thread. The clock runs
  // from this call. Both callbacks run on that thread, `on_done` exactly once; of the session they
  // may use only game(), and only if the caller waits before it does so itself.
  void Start(const Game& game, const SearchRequest& request, ProgressCallback on_progress,
             DoneCallback on_done);
  // The same for the session's own game, on this thread. The request must be for a move.
  absl::StatusOr<SearchReport> Search(const SearchRequest& request,
                                      const ProgressCallback& on_progress = {});

  // Solves `game` as Start searches. With neither `time` nor a node limit it is endless.
  void StartSolving(const Game& game, std::optional<Milliseconds> time, const SolveLimits& limits,
                    SolvedCallback on_done);

  // Does bounded work that needs no player, such as a perft, as Start searches. The work gives
  // its own answer, and should return early once `stopped` says so.
  using Work = std::function<void(Game& game, const std::function<bool()>& stopped)>;
  void StartWork(const Game& game, Work work);

  // Turns pondering into thinking, with the request's clock unless another is given.
  void PonderHit(const std::optional<SeatClock>& clock = std::nullopt);
  // Ends any search at once. Returns after its `on_done`.
  void Stop();
  // Lets a search with a limit reach it, and stops one without. Returns after its `on_done`.
  void Finish();
  // False from just before `on_done`, so a command that follows the answer finds the session idle.
  bool Searching() const { return job_ && !job_->answered; }

 private:
  struct Job {
    std::unique_ptr<Game> game;
    SearchRequest request;
    SearchControl control;
    absl::Notification may_answer;
    std::atomic<bool> answered = false;
    std::thread thread;
  };

  Job& NewJob(const Game& game, const SearchRequest& request);
  std::optional<SearchReport> BookMove(const Game& game, const SearchRequest& request);
  TimeBudget Plan(const Game& game, const SeatClock& clock) const;

  std::unique_ptr<Game> game_;
  EngineOptions options_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<Book> book_;
  Rng book_rng_{options_.seed};
  std::unique_ptr<Job> job_;
};

}  // namespace qiyuan
