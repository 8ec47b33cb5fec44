#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/train/tuner.h"

namespace qiyuan::commands::tune {
namespace {

absl::Status Run(const Arguments& arguments) {
  const Usage usage = {
      "tune GAME",
      "Tune the search's parameters by games (SPSA), and print a value for the option 'tuning'.",
      {{"rounds", "openings to play, each from every seating (default: 1000)", "N"},
       {"nodes", "for each move (default: 10000)", "N"},
       {"time", "for each move, in place of nodes", "SECONDS"},
       {"only", "the parameters to tune (default: all that are not 0)", "NAME,..."},
       {"from", "start from these values, such as an earlier run's", "NAME=VALUE,..."},
       {"player", "the searcher (default: auto)", "NAME"},
       {"weights", "play with this file", "FILE"},
       {"threads", "games at once (default: one for each processor)", "N"},
       {"seed", "(default: 0)", "N"},
       {"json", "print one JSON object"}},
      1,
      1};
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(usage, arguments));
  if (!flags) return absl::OkStatus();
  qiyuan::train::TuningPlan plan = {
      .spec = flags->operands.front(),
      .engine = {{"option.hash", "4"},
                 {"option.player", flags->ValueOr("player", "auto")},
                 {"option.weights", flags->ValueOr("weights", "")}},
      .start = flags->ValueOr("from", ""),
      .only = absl::StrSplit(flags->ValueOr("only", ""), ',', absl::SkipEmpty()),
      .json = flags->Has("json")};
  if (flags->Has("time")) plan.engine.emplace_back("st", flags->values.at("time"));
  if (flags->Has("nodes") || !flags->Has("time")) {
    plan.engine.emplace_back("nodes", flags->ValueOr("nodes", "10000"));
  }
  QIYUAN_RETURN_IF_ERROR(flags->Read("rounds", 1, 1'000'000, plan.rounds));
  QIYUAN_ASSIGN_OR_RETURN(plan.threads, flags->Threads());
  QIYUAN_ASSIGN_OR_RETURN(plan.seed, flags->Seed());
  return qiyuan::train::Tune(plan);
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"tune", "tune the search's parameters by games", Run});
}

}  // namespace qiyuan::commands::tune
