#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "tools/match/display.h"
#include "tools/match/referee.h"
#include "tools/match/tally.h"

namespace qiyuan {

// What a match shows while it runs: a progress line, below the board if one is being watched.
class Progress {
 public:
  // To be watched, games must be played one at a time.
  Progress(Display& display, std::optional<Glyphs> watch) : display_(display), watch_(watch) {}

  void Start(std::int64_t finished, std::int64_t total);
  void Update(const Tally& tally);

  // For GameSetup::watch; empty if nobody watches.
  std::function<void(const Game&)> Watcher(const GameSetup& setup);
  // Prints the last board for good, also where there is no terminal.
  void KeepBoard();

 private:
  using Clock = std::chrono::steady_clock;

  std::string TimeLeft(std::int64_t finished) const;

  Display& display_;
  std::optional<Glyphs> watch_;
  Clock::time_point started_;
  std::int64_t finished_before_ = 0;
  std::int64_t total_ = 0;
  std::mutex mutex_;
  std::string board_;
  std::string line_;
};

}  // namespace qiyuan
