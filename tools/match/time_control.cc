#include "tools/match/time_control.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

constexpr int kMaxSeconds = 1'000'000;
constexpr int kMaxMinutes = 10'000;
constexpr int kMaxMoves = 10'000;

// Removes the text up to and including `separator`, and returns what stood before it.
std::optional<absl::string_view> TakeUntil(absl::string_view& text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == absl::string_view::npos) return std::nullopt;
  const absl::string_view head = text.substr(0, at);
  text.remove_prefix(at + 1);
  return head;
}

absl::Status ReadMainTime(absl::string_view text, TimeControl& control) {
  if (const auto moves = TakeUntil(text, '/')) {
    QIYUAN_ASSIGN_OR_RETURN(control.moves, ParseInt(*moves, "moves", 1, kMaxMoves));
  }
  int minutes = 0;
  if (const auto word = TakeUntil(text, ':')) {
    QIYUAN_ASSIGN_OR_RETURN(minutes, ParseInt(*word, "minutes", 0, kMaxMinutes));
  }
  if (const auto seconds = TakeUntil(text, '+')) {
    QIYUAN_ASSIGN_OR_RETURN(control.increment, ParseSeconds(text, "the increment"));
    text = *seconds;
  }
  QIYUAN_ASSIGN_OR_RETURN(const Milliseconds seconds, ParseSeconds(text, "seconds"));
  control.main = std::chrono::minutes(minutes) + seconds;
  return absl::OkStatus();
}

}  // namespace

absl::Status TimeControl::SetMainTime(absl::string_view text) {
  TimeControl read = {.byoyomi = byoyomi, .per_move = per_move};
  if (!absl::EqualsIgnoreCase(text, "inf")) {
    if (const absl::Status status = ReadMainTime(text, read); !status.ok()) {
      return BadInput("tc ", Quoted(text),
                      " is not [moves/][minutes:]seconds[+increment] or inf: ", status.message());
    }
  }
  *this = read;
  return absl::OkStatus();
}

std::string TimeControl::MainTimeText() const {
  if (!main) return "inf";
  return absl::StrCat(moves > 0 ? absl::StrCat(moves, "/") : "", SecondsText(*main),
                      increment.count() > 0 ? "+" + SecondsText(increment) : "");
}

absl::StatusOr<Milliseconds> ParseSeconds(absl::string_view text, absl::string_view what) {
  QIYUAN_ASSIGN_OR_RETURN(const double seconds, ParseNumber(text, what, 0, kMaxSeconds));
  return Milliseconds(std::llround(seconds * 1000));
}

std::string SecondsText(Milliseconds time) {
  return absl::StrFormat("%.10g", std::chrono::duration<double>(time).count());
}

SeatClock RunningClock::Reading() const {
  SeatClock clock = {
      .increment = control_.increment, .byoyomi = control_.byoyomi, .per_move = control_.per_move};
  if (HasMainTime()) clock.remaining = std::chrono::floor<Milliseconds>(remaining_);
  if (control_.moves > 0) clock.moves_to_go = control_.moves - moves_made_ % control_.moves;
  return clock;
}

std::optional<Microseconds> RunningClock::Allowance() const {
  if (!HasMainTime()) return control_.per_move;
  const Microseconds all = remaining_ + control_.byoyomi;
  return control_.per_move ? std::min<Microseconds>(all, *control_.per_move) : all;
}

void RunningClock::Charge(Microseconds spent) {
  remaining_ = std::max(remaining_ - spent, Microseconds(0)) + control_.increment;
  ++moves_made_;
  if (control_.main && control_.moves > 0 && moves_made_ % control_.moves == 0) {
    remaining_ += *control_.main;
  }
}

}  // namespace qiyuan
