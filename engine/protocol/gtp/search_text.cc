#include "engine/protocol/gtp/search_text.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

constexpr std::int64_t kMostMilliseconds = 30LL * 24 * 3600 * 1000;

std::pair<absl::string_view, absl::string_view> KeyAndValue(absl::string_view word) {
  return absl::StrSplit(word, absl::MaxSplits('=', 1));
}

const std::vector<OptionSpec>& SearchKeys() {
  static const std::vector<OptionSpec> keys = {
      OptionSpec::Integer("time", 0, 0, kMostMilliseconds, "milliseconds for this move"),
      OptionSpec::Integer("nodes", 0, 1, std::numeric_limits<std::int64_t>::max(), ""),
      OptionSpec::Integer("depth", 0, 1, 1000, ""),
      OptionSpec::Integer("clock", 0, 0, kMostMilliseconds, "main time left"),
      OptionSpec::Integer("increment", 0, 0, kMostMilliseconds, ""),
      OptionSpec::Integer("byoyomi", 0, 0, kMostMilliseconds, ""),
      OptionSpec::Integer("moves_to_go", 0, 0, 100'000, ""),
  };
  return keys;
}

}  // namespace

std::string SearchArguments(const MoveRequest& request) {
  const SeatClock& clock = request.clock;
  std::string text;
  const auto add = [&](const char* key, std::int64_t value) {
    absl::StrAppend(&text, " ", key, "=", std::max<std::int64_t>(value, 0));
  };
  if (clock.per_move) add("time", clock.per_move->count());
  if (clock.remaining) add("clock", clock.remaining->count());
  if (clock.increment.count() > 0) add("increment", clock.increment.count());
  if (clock.byoyomi.count() > 0) add("byoyomi", clock.byoyomi.count());
  if (clock.moves_to_go > 0) add("moves_to_go", clock.moves_to_go);
  if (request.nodes > 0) add("nodes", static_cast<std::int64_t>(request.nodes));
  if (request.depth > 0) add("depth", request.depth);
  return text;
}

absl::StatusOr<SearchRequest> ParseSearchArguments(const std::vector<std::string>& arguments) {
  SearchRequest request;
  for (const std::string& argument : arguments) {
    const auto [name, text] = KeyAndValue(argument);
    QIYUAN_ASSIGN_OR_RETURN(const OptionSpec* spec, FindOption(SearchKeys(), name));
    const std::string& key = spec->key;
    QIYUAN_ASSIGN_OR_RETURN(const std::int64_t value, ParseInt64(text, key, spec->min, spec->max));
    if (key == "time") request.clock.per_move = Milliseconds(value);
    if (key == "nodes") request.limits.nodes = value;
    if (key == "depth") request.limits.depth = value;
    if (key == "clock") request.clock.remaining = Milliseconds(value);
    if (key == "increment") request.clock.increment = Milliseconds(value);
    if (key == "byoyomi") request.clock.byoyomi = Milliseconds(value);
    if (key == "moves_to_go") request.clock.moves_to_go = value;
  }
  if (!request.IsLimited()) request.clock.per_move = std::chrono::seconds(1);
  return request;
}

std::string SearchReply(const SearchReport& report) {
  std::string text;
  for (const ReportedLine& line : report.lines) {
    absl::StrAppend(&text, line.moves.front(), " score=", line.score);
    if (const auto plies = line.MatePlies()) absl::StrAppend(&text, " mate=", *plies);
    if (line.forecast) absl::StrAppendFormat(&text, " lead=%.1f", line.forecast->outlook.lead);
    absl::StrAppendFormat(&text, " winrate=%.3f depth=%d nodes=%d time=%d pv=%s\n", line.win_rate,
                          report.depth, report.nodes, report.time.count(),
                          absl::StrJoin(line.moves, ","));
  }
  return text;
}

absl::StatusOr<MoveReply> ParseSearchReply(absl::string_view reply) {
  const std::vector<absl::string_view> words = Words(reply.substr(0, reply.find('\n')));
  if (words.empty()) return BadInput("the reply to 'search' has no move");
  MoveReply parsed;
  parsed.resigned = absl::EqualsIgnoreCase(words.front(), "resign");
  if (!parsed.resigned) parsed.move = std::string(words.front());
  for (const absl::string_view word : words) {
    const auto [key, text] = KeyAndValue(word);
    std::int64_t value = 0;
    if (!absl::SimpleAtoi(text, &value)) continue;
    if (key == "score") parsed.score = std::clamp<std::int64_t>(value, -kWin, kWin);
    if (key == "depth") parsed.depth = std::clamp<std::int64_t>(value, 0, 1000);
    if (key == "nodes") parsed.nodes = std::max<std::int64_t>(value, 0);
  }
  return parsed;
}

}  // namespace qiyuan::gtp
