#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/interface/game_table.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/process/command_line.h"
#include "tools/train/trial_nodes.h"
#include "tools/train/tuner.h"

namespace qiyuan::commands::tune {
namespace {

// "NAME=START:MIN:MAX,...". An option is a whole number unless one of the three has a point.
absl::StatusOr<std::vector<Parameter>> ParseOptionsToTune(const std::string& text) {
  constexpr double kMost = 1e6;
  std::vector<Parameter> options;
  for (const auto& [name, range] : SplitSettings(text)) {
    const std::vector<absl::string_view> numbers = absl::StrSplit(range, ':');
    if (numbers.size() != 3)
      return BadInput("--options: write NAME=START:MIN:MAX for ", Quoted(name));
    Parameter& option = options.emplace_back(
        Parameter{.name = std::string(name), .is_whole = !absl::StrContains(range, '.')});
    QIYUAN_ASSIGN_OR_RETURN(option.min, ParseNumber(numbers[1], "MIN", -kMost, kMost));
    QIYUAN_ASSIGN_OR_RETURN(option.max, ParseNumber(numbers[2], "MAX", option.min, kMost));
    QIYUAN_ASSIGN_OR_RETURN(option.value, ParseNumber(numbers[0], "START", option.min, option.max));
  }
  return options;
}

absl::Status Run(const Arguments& arguments) {
  qiyuan::train::TuningPlan plan = {.threads = Processors()};
  std::optional<int> nodes;
  std::string seconds;
  std::string only;
  std::string player = "auto";
  std::string weights;
  std::string bases;
  std::string shard;
  std::string engine;
  std::string options;
  Usage usage = {
      "tune GAME",
      "Tune the search's parameters by games (SPSA), and print a value for the option 'tuning'.",
      {Flag::Number("rounds", "openings to play, each from every seating", plan.rounds, 1,
                    1'000'000),
       Flag::Number("nodes", "for each move (default: 10000, or 100 rollouts)", nodes, 1,
                    2'000'000'000),
       Flag::Text("time", "SECONDS", "for each move, in place of nodes", seconds),
       Flag::Text("only", "NAME,...", "the parameters to tune (default: all that are not 0)", only),
       Flag::Text("from", "NAME=VALUE,...", "start from these values, such as an earlier run's",
                  plan.start),
       Flag::Text("engine", "\"KEY=VALUE...\"", "another engine, by a match's keys", engine),
       Flag::Text("options", "NAME=START:MIN:MAX,...", "tune these engine options", options),
       Flag::Text("player", "NAME", "the searcher", player),
       Flag::Text("weights", "FILE", "play with this file", weights),
       Flag::Number("threads", "games at once", plan.threads, 1, 1024),
       Flag::Seed("of the openings and the trials", plan.seed),
       Flag::Text("out", "FILE", "keep the rounds here; the same command resumes", plan.out),
       Flag::Text("shard", "K/N", "play only this share of the rounds", shard),
       Flag::Text("base", "FILE,...", "learn from the rounds in these files first", bases),
       Flag::Number("until", "play only the rounds before this one", plan.until, 1, 1'000'000),
       Flag::Json(plan.json)},
      1,
      1};
  usage.Add(plan.slurm.Flags());
  return RunWithFlags(usage, arguments, [&](const Arguments& operands) -> absl::Status {
    if (!shard.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(plan.shard, Shard::Parse(shard));
    }
    if (plan.shard && plan.slurm.shards > 0) return BadInput("--slurm makes its own shards");
    if ((plan.shard || plan.slurm.shards > 0) && plan.out.empty()) {
      return BadInput("--shard and --slurm need --out");
    }
    plan.bases = absl::StrSplit(bases, ',', absl::SkipEmpty());
    plan.spec = operands.front();
    plan.only = absl::StrSplit(only, ',', absl::SkipEmpty());
    plan.engine = {{"option.hash", "4"}, {"option.player", player}, {"option.weights", weights}};
    if (!engine.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(const Arguments keys, SplitCommandLine(engine));
      QIYUAN_ASSIGN_OR_RETURN(plan.engine, ParseKeyValues(keys));
    }
    if (!options.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(plan.options, ParseOptionsToTune(options));
    }
    if (!seconds.empty()) plan.engine.emplace_back("st", seconds);
    QIYUAN_ASSIGN_OR_RETURN(const EngineSettings limits, EngineSettings::Parse(plan.engine));
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(plan.spec));
    const int usual_nodes = engine.empty() && player != "alphabeta"
                                ? qiyuan::train::TrialNodesOf(*game)
                                : qiyuan::train::kTrialNodes;
    if (nodes || !limits.HasLimit())
      plan.engine.emplace_back("nodes", absl::StrCat(nodes.value_or(usual_nodes)));
    plan.task_arguments = {"tune",
                           plan.spec,
                           "--only=" + only,
                           "--from=" + plan.start,
                           "--player=" + player,
                           "--weights=" + weights,
                           "--time=" + seconds,
                           "--engine=" + engine,
                           "--options=" + options,
                           absl::StrCat("--rounds=", plan.rounds),
                           absl::StrCat("--threads=", plan.threads),
                           absl::StrCat("--seed=", plan.seed)};
    std::erase_if(plan.task_arguments, [](const std::string& word) { return word.ends_with('='); });
    if (nodes) plan.task_arguments.push_back(absl::StrCat("--nodes=", *nodes));
    return qiyuan::train::Tune(plan);
  });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"tune", "tune the search's parameters by games", Run});
}

}  // namespace qiyuan::commands::tune
