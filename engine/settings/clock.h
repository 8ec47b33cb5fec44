#pragma once

#include <optional>

#include "search/control.h"

namespace qiyuan {

// One seat's time as it starts to think. With nothing set there is no limit.
struct SeatClock {
  std::optional<Milliseconds> remaining = {};  // Main time that this move may draw on.
  Milliseconds increment{0};                   // Added for each later move.
  Milliseconds byoyomi{0};                     // Also usable by this move; lost if unused.
  int moves_to_go = 0;                         // Until `remaining` is refilled; 0 for never.
  std::optional<Milliseconds> per_move = {};   // A cap on this move; 0 means at once.

  bool IsLimited() const { return remaining || per_move || byoyomi.count() > 0; }
};

// `moves_left` is a guess at how many moves this seat still has to make.
TimeBudget PlanTime(const SeatClock& clock, int moves_left, Milliseconds lag);

}  // namespace qiyuan
