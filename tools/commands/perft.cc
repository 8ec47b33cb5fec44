#include <iostream>

#include "absl/strings/str_format.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "search/score.h"
#include "tools/cli/command.h"
#include "tools/cli/cpu_timer.h"
#include "tools/cli/json_output.h"
#include "tools/cli/position_flags.h"

namespace qiyuan::commands::perft {
namespace {

absl::Status Run(const Arguments& arguments) {
  const Usage usage = WithPositionFlags(
      {"perft GAME DEPTH",
       "Count the move sequences of exactly DEPTH plies, on one thread and with no table.",
       {{"json", "print one JSON object"}},
       2,
       2});
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(usage, arguments));
  if (!flags) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const auto game, GameFromFlags(*flags));
  QIYUAN_ASSIGN_OR_RETURN(const int depth, ParseInt(flags->operands[1], "the depth", 0, kMaxPly));

  const CpuTimer timer;
  QIYUAN_ASSIGN_OR_RETURN(const std::uint64_t count, game->Perft(depth));
  const double seconds = timer.Seconds();
  if (flags->Has("json")) {
    PrintJson(
        {{"game", game->spec().Text()}, {"depth", depth}, {"nodes", count}, {"seconds", seconds}});
  } else {
    std::cout << count << std::endl;
    std::cerr << absl::StrFormat("%.3f s, %.1f M leaves/s\n", seconds, count / seconds / 1e6);
  }
  return absl::OkStatus();
}

}  // namespace

void Register(CommandTable& table) { table.push_back({"perft", "count move sequences", Run}); }

}  // namespace qiyuan::commands::perft
