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

absl::Status Count(const Game& game, int depth, bool json) {
  const CpuTimer timer;
  QIYUAN_ASSIGN_OR_RETURN(const std::uint64_t count, game.Perft(depth));
  const double seconds = timer.Seconds();
  if (json) {
    PrintJson(
        {{"game", game.spec().Text()}, {"depth", depth}, {"nodes", count}, {"seconds", seconds}});
  } else {
    std::cout << count << std::endl;
    std::cerr << absl::StrFormat("%.3f s, %.1f M leaves/s\n", seconds, count / seconds / 1e6);
  }
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  PositionFlags start;
  bool json = false;
  Usage usage = {
      "perft GAME DEPTH",
      "Count the move sequences of exactly DEPTH plies, on one thread and with no table.",
      {Flag::Json(json)},
      2,
      2};
  usage.Add(start.Flags());
  return RunWithFlags(usage, arguments, [&](const Arguments& operands) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(const auto game, start.SetUp(operands[0]));
    QIYUAN_ASSIGN_OR_RETURN(const int depth, ParseInt(operands[1], "the depth", 0, kMaxPly));
    return Count(*game, depth, json);
  });
}

}  // namespace

void Register(CommandTable& table) { table.push_back({"perft", "count move sequences", Run}); }

}  // namespace qiyuan::commands::perft
