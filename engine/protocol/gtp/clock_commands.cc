#include <cmath>
#include <ctime>
#include <span>

#include "engine/protocol/gtp/standard_commands.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

using Answer = Server::Answer;

constexpr double kMostSeconds = 1e10;
constexpr int kMostStones = 1'000'000;

absl::StatusOr<Milliseconds> ParseSeconds(absl::string_view text, double least = 0) {
  QIYUAN_ASSIGN_OR_RETURN(const double seconds, ParseNumber(text, "a time", least, kMostSeconds));
  return Milliseconds(std::llround(1000 * seconds));
}

// As many of MAIN PERIOD STONES as there are.
absl::StatusOr<TimeControl> ParseControl(std::span<const std::string> words) {
  TimeControl control;
  if (!words.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(control.main, ParseSeconds(words[0]));
  }
  if (words.size() == 3) {
    QIYUAN_ASSIGN_OR_RETURN(control.period, ParseSeconds(words[1]));
    QIYUAN_ASSIGN_OR_RETURN(control.stones, ParseInt(words[2], "the count", 0, kMostStones));
  }
  return control;
}

Answer SetKgsTime(Clocks& clocks, std::span<const std::string> words) {
  enum System { kNone, kAbsolute, kCanadian, kByoyomi, kFischer };
  QIYUAN_ASSIGN_OR_RETURN(
      const int system,
      ParseChoice(words[0], "time system", {"none", "absolute", "canadian", "byoyomi", "fischer"}));
  const std::size_t numbers = system == kNone       ? 0
                              : system == kAbsolute ? 1
                              : system == kFischer  ? 2
                                                    : 3;
  if (words.size() != 1 + numbers) {
    return BadInput("syntax error: ", words[0], " takes ", numbers, " numbers");
  }
  QIYUAN_ASSIGN_OR_RETURN(TimeControl control, ParseControl(words.subspan(1)));
  if (system == kFischer) {
    QIYUAN_ASSIGN_OR_RETURN(control.increment, ParseSeconds(words[2]));
  }
  if (system == kByoyomi) {
    // Only the last period is sure to be there, so the others are a reserve against lag.
    if (control.stones == 0) control.period = {};
    control.stones = 1;
    control.counts_periods = true;
  }
  clocks.SetControl(control);
  return "";
}

Answer SetTimeLeft(Server& server, const std::vector<std::string>& words) {
  QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseColour(server.game(), words[0]));
  QIYUAN_ASSIGN_OR_RETURN(const Milliseconds left, ParseSeconds(words[1], -kMostSeconds));
  QIYUAN_ASSIGN_OR_RETURN(const int count, ParseInt(words[2], "the count", 0, kMostStones));
  server.gui().clocks.SetTimeLeft(seat, left, count);
  return "";
}

}  // namespace

void AddClockCommands(Server& server) {
  server.Add("time_settings", "MAIN PERIOD STONES", {3}, [&](const Request& request) -> Answer {
    QIYUAN_ASSIGN_OR_RETURN(const TimeControl control, ParseControl(request.arguments));
    server.gui().clocks.SetControl(control);
    return "";
  });
  for (const char* name : {"kgs-time_settings", "kata-time_settings"}) {
    server.Add(name, "SYSTEM [MAIN [PERIOD COUNT]]", {1, 4}, [&](const Request& request) {
      return SetKgsTime(server.gui().clocks, request.arguments);
    });
  }
  server.Add("kata-list_time_settings", "", {},
             [](const Request&) { return "none absolute canadian byoyomi fischer"; });
  server.Add("time_left", "COLOUR SECONDS STONES", {3},
             [&](const Request& request) { return SetTimeLeft(server, request.arguments); });
  server.Add("cputime", "", {}, [](const Request&) {
    return absl::StrCat(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  });
}

}  // namespace qiyuan::gtp
