#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/settings/clock.h"

namespace qiyuan {

struct TimeControl {
  // Reads `[moves/][minutes:]seconds[+increment]` or `inf`, leaving byoyomi and the cap alone.
  absl::Status SetMainTime(absl::string_view text);
  std::string MainTimeText() const;

  bool IsLimited() const { return main || per_move || byoyomi.count() > 0; }

  std::optional<Milliseconds> main = {};
  int moves = 0;  // After this many the main time is added again; 0 for never.
  Milliseconds increment{0};
  Milliseconds byoyomi{0};
  std::optional<Milliseconds> per_move = {};
};

// Decimal seconds, to the millisecond. `what` names the value in the error.
absl::StatusOr<Milliseconds> ParseSeconds(absl::string_view text, absl::string_view what);
std::string SecondsText(Milliseconds time);

// One seat's clock during a game.
class RunningClock {
 public:
  explicit RunningClock(const TimeControl& control)
      : control_(control), remaining_(control.main.value_or(Milliseconds(0))) {}

  SeatClock Reading() const;
  // The most that the next move may take, if there is a limit.
  std::optional<Microseconds> Allowance() const;
  // Ends a move. The main time never falls below zero.
  void Charge(Microseconds spent);

 private:
  bool HasMainTime() const { return control_.main || control_.byoyomi.count() > 0; }

  TimeControl control_;
  Microseconds remaining_;
  int moves_made_ = 0;
};

}  // namespace qiyuan
