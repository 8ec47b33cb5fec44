// Runs one errand at a time in the background. An errand may take several searches to reach its
// answer, as the turns of an opening do, and may ponder after it.

#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/synchronization/notification.h"
#include "engine/player/session.h"

namespace qiyuan::gomocup {

class Thinker {
 public:
  explicit Thinker(std::unique_ptr<Game> game) : session_(std::move(game)) {}
  ~Thinker() { Stop(); }

  // These two need that no errand runs.
  absl::Status Configure(const std::map<std::string, std::string>& values);
  void Clear() { session_.Clear(); }

  // `answer` runs first, and then `afterwards`, which must leave all that it shares alone.
  void Start(std::function<void()> answer, std::function<void()> afterwards = {});
  // Whether the errand, if there is one, has answered by the end of this wait.
  bool AwaitAnswer(Milliseconds patience);
  // Has the errand answer at once, and waits for its end. Returns how long the answer took, or
  // nothing if there was no errand.
  std::optional<Milliseconds> Stop();

  // These two are for the errand. After Stop a search takes next to no time.
  absl::StatusOr<SearchReport> Search(const Game& game, SearchRequest request,
                                      ProgressCallback on_progress = {});
  Milliseconds Elapsed() const;

 private:
  struct Errand {
    const std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    Milliseconds time_to_answer{0};
    absl::Notification answered;
    bool stopped = false;
    std::thread thread;
  };

  absl::Mutex mutex_;  // Over the session and `stopped`, while an errand runs.
  Session session_;
  std::map<std::string, std::string> values_;
  std::unique_ptr<Errand> errand_;
};

}  // namespace qiyuan::gomocup
