#pragma once

#include <array>
#include <optional>

#include "engine/settings/clock.h"
#include "rules/outcome.h"

namespace qiyuan::gtp {

struct TimeControl {
  Milliseconds main{0};
  Milliseconds period{0};  // Of overtime; 0 for sudden death.
  Milliseconds increment{0};
  int stones = 1;  // To be played in each period.
  // Japanese byo-yomi, in which `time_left` counts periods and not stones.
  bool counts_periods = false;

  bool IsLimited() const {
    // Some GUIs say "no limit" with a huge main time.
    if (main > std::chrono::days(7)) return false;
    return period.count() > 0 ? stones > 0 : main.count() > 0;
  }
};

// Every seat's time. The engine keeps it itself, since some GUIs never send `time_left`.
class Clocks {
 public:
  // Also restarts the clocks.
  void SetControl(const TimeControl& control);
  void Restart() { readings_ = {}; }
  // `count` is 0 in main time.
  void SetTimeLeft(Seat seat, Milliseconds left, int count);
  // For one move.
  void Charge(Seat seat, Milliseconds spent);

  SeatClock For(Seat seat) const;

 private:
  struct Reading {
    Milliseconds left;
    int stones;  // Still due in this period; 0 in main time.
  };

  std::optional<Reading> Read(Seat seat) const;

  std::optional<TimeControl> control_;
  std::array<std::optional<Reading>, kMaxSeats> readings_;  // Nothing until a clock has run.
};

}  // namespace qiyuan::gtp
