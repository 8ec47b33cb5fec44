#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/player/session.h"
#include "tools/serve/game_clock.h"
#include "tools/serve/guests.h"

namespace qiyuan::serve {

// Caps the searches that run at once. Thread-safe.
class SearchSlots {
 public:
  explicit SearchSlots(int count) : count_(count), free_(count) {}

  // Advice leaves the last slot to the engines' moves, unless there is only one.
  bool Take(bool for_advice);
  void GiveBack() { ++free_; }

 private:
  const int count_;
  std::atomic<int> free_;
};

struct Thought {
  SearchRequest request;
  int level = kFullStrength;
  std::uint64_t seed = 0;
  bool is_advice = false;
  std::optional<SolveLimits> solve = {};  // In place of a search.
  std::shared_ptr<Guest> guest = {};      // In place of our engine.
  const Session* equipped = nullptr;      // If any, our engine uses its network.
};

// One search in the background. It has a player of its own, so nothing that one seat knows can
// reach another's search. Destroying it stops the search.
class Thinker {
 public:
  struct News {
    std::optional<SearchReport> report;  // The latest.
    std::optional<Solution> solution;
    int updates = 0;
    bool done = false;
    absl::Status status;
  };

  // Null if no slot is free.
  static std::unique_ptr<Thinker> TryStart(SearchSlots& slots, const Game& game,
                                           const Thought& thought);
  // Gives back a slot when the search ends.
  Thinker(SearchSlots& slots, const Game& game, const Thought& thought);
  ~Thinker();

  News news() const;
  Instant started() const { return started_; }

 private:
  absl::Status Configure(const Thought& thought);
  void Note(const absl::StatusOr<SearchReport>& report, bool done);

  const Instant started_ = Instant::clock::now();
  mutable std::mutex mutex_;
  News news_;
  std::shared_ptr<Guest> guest_;
  Session session_;  // Last, so that its thread ends before the rest goes.
};

}  // namespace qiyuan::serve
