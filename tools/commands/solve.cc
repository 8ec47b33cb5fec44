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

struct Options {
  PositionFlags start;
  EngineOptions engine;
  std::optional<Milliseconds> time = std::chrono::seconds(60);
  SolveLimits limits;
  bool json = false;
};

absl::Status Solve(const std::string& spec, const Options& options) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, options.start.SetUp(spec));
  Session session(std::move(game));
  QIYUAN_RETURN_IF_ERROR(session.Configure(options.engine));
  absl::StatusOr<Solution> solution;
  session.StartSolving(session.game(), options.time, options.limits,
                       [&](const absl::StatusOr<Solution>& found) { solution = found; });
  session.Finish();
  if (solution.ok()) Print(*solution, options.json);
  return solution.status();
}

absl::Status Run(const Arguments& arguments) {
  Options options;
  Usage usage = {"solve GAME",
                 "Prove the value of a position for the seat to move, and print the line.",
                 {Flag::Seconds("time", "give up after this long", options.time),
                  Flag::Switch("threats", "a mate problem: look only for a win by unbroken threats",
                               options.limits.threats_only),
                  Flag::Json(options.json)},
                 1,
                 1};
  usage.Add(options.start.Flags());
  usage.Add(SearchResourceFlags(options.engine));
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& operands) { return Solve(operands[0], options); });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"solve", "prove the value of a position", Run});
}

}  // namespace qiyuan::commands::solve
