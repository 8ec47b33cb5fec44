#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "search/control.h"
#include "tools/process/system.h"

namespace qiyuan {

// How long an external engine may take off the clock.
struct Deadlines {
  Milliseconds startup{10'000};
  Milliseconds new_game{60'000};
  Milliseconds ping{60'000};  // To take in the others' moves, or the result.
  Milliseconds move{60'000};  // For a move without a time limit.
};

// What all the games of a run share. The callbacks may be called from any game's thread, though
// never while that game's clock runs.
struct RunContext {
  bool Stopping() const { return stop || Interrupted(); }

  Deadlines deadlines = {};
  // The same warning may come many times.
  std::function<void(const std::string& warning)> warn = {};
  // If set, gets all traffic with external engines, in whole lines.
  std::function<void(const std::string& lines)> log = {};
  // Abandons the games in progress.
  std::atomic<bool> stop = false;
};

}  // namespace qiyuan
