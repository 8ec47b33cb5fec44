#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/player/session.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/json_output.h"
#include "tools/cli/position_flags.h"

namespace qiyuan::commands::solve {
namespace {

void Print(const Solution& solution, bool json) {
  if (json) {
    return PrintJson({{"value", solution.Value()},
                      {"line", solution.line},
                      {"nodes", solution.nodes},
                      {"ms", solution.time.count()}});
  }
  std::cout << solution.Value() << (solution.line.empty() ? "" : " ")
            << absl::StrJoin(solution.line, " ") << std::endl;
  std::cerr << absl::StrFormat("%d nodes in %d ms\n", solution.nodes, solution.time.count());
}

absl::Status Run(const Arguments& arguments) {
  const Usage usage = WithPositionFlags(
      {"solve GAME",
       "Prove the value of a position for the seat to move, and print the line.",
       {{"time", "give up after this long (default: 60)", "SECONDS"},
        {"threats", "a mate problem: look only for a win by unbroken threats"},
        {"hash", "memory to use (default: 64)", "MB"},
        {"threads", "threads, where the game's solver can use them (default: 1)", "N"},
        {"json", "print one JSON object"}},
       1,
       1});
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(usage, arguments));
  if (!flags) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, GameFromFlags(*flags));
  QIYUAN_ASSIGN_OR_RETURN(const double seconds,
                          ParseNumber(flags->ValueOr("time", "60"), "the time", 0, 1e6));
  Session session(std::move(game));
  for (const char* option : {"hash", "threads"}) {
    if (flags->Has(option))
      QIYUAN_RETURN_IF_ERROR(session.SetOption(option, flags->values.at(option)));
  }
  absl::StatusOr<Solution> solution;
  session.StartSolving(session.game(), Milliseconds(static_cast<std::int64_t>(seconds * 1000)),
                       {.threats_only = flags->Has("threats")},
                       [&](const absl::StatusOr<Solution>& found) { solution = found; });
  session.Finish();
  if (solution.ok()) Print(*solution, flags->Has("json"));
  return solution.status();
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"solve", "prove the value of a position", Run});
}

}  // namespace qiyuan::commands::solve
