#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/io/files.h"
#include "engine/protocol/katago/analysis_engine.h"
#include "engine/protocol/katago/stand_in.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/cli/text_file.h"

namespace qiyuan::commands::katago {
namespace {

using qiyuan::katago::Settings;

struct Launch {
  std::string model;
  Arguments configs;
  Arguments overrides;  // These come after the files, wherever they stand.
  std::string threads;  // For the benchmark.
  int positions = 10;
  bool quits_at_once = false;
};

absl::string_view Unquoted(absl::string_view text) {
  return absl::StripSuffix(absl::StripPrefix(absl::StripAsciiWhitespace(text), "\""), "\"");
}

// Lines of `key = value` and `@include FILE`, with comments after a #.
absl::Status ReadConfig(const std::string& path, int depth, Settings& settings) {
  constexpr int kDeepestInclude = 8;
  if (depth > kDeepestInclude) return BadInput(path, " includes itself");
  QIYUAN_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path));
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line.substr(0, line.find('#')));
    const std::pair<absl::string_view, absl::string_view> pair =
        absl::StrSplit(line, absl::MaxSplits('=', 1));
    absl::Status status;
    if (absl::ConsumePrefix(&line, "@include")) {
      const auto included = io::PathOf(path).parent_path() / io::PathOf(Unquoted(line));
      QIYUAN_RETURN_IF_ERROR(ReadConfig(io::TextOf(included), depth + 1, settings));
    } else if (pair.first != line) {
      status = settings.SetIfKnown(Unquoted(pair.first), Unquoted(pair.second));
    } else if (!line.empty()) {
      status = BadInput(Quoted(line), " is not KEY = VALUE");
    }
    if (!status.ok()) return BadInput(path, ", line ", number, ": ", status.message());
  }
  return absl::OkStatus();
}

absl::StatusOr<Settings> SettingsOf(const Launch& launch) {
  Settings settings;
  for (const std::string& path : launch.configs)
    QIYUAN_RETURN_IF_ERROR(ReadConfig(path, 0, settings));
  for (const std::string& text : launch.overrides) {
    for (const auto& [key, value] : SplitSettings(text)) {
      // An empty value only takes a key out of KataGo's file.
      if (!value.empty()) QIYUAN_RETURN_IF_ERROR(settings.SetIfKnown(key, value));
    }
  }
  if (launch.quits_at_once) QIYUAN_RETURN_IF_ERROR(settings.Set("quitWithoutWaiting", "true"));
  if (!settings.ignored().empty())
    std::cerr << "These keys have no effect here: " << absl::StrJoin(settings.ignored(), ", ")
              << '\n';
  return settings;
}

absl::Status Benchmark(const Launch& launch, Settings settings) {
  if (settings.MostVisits() == 0) QIYUAN_RETURN_IF_ERROR(settings.Set("maxVisits", "800"));
  const std::string counts =
      launch.threads.empty() ? settings.Value("numSearchThreads") : launch.threads;
  for (const absl::string_view count : absl::StrSplit(counts, ',')) {
    QIYUAN_RETURN_IF_ERROR(settings.Set("numSearchThreads", count));
    QIYUAN_ASSIGN_OR_RETURN(const auto speed,
                            qiyuan::katago::MeasureSpeed(launch.model, settings, launch.positions));
    std::cout << absl::StrFormat(
                     "numSearchThreads = %2d: %d / %d positions, visits/s = %.2f nnEvals/s = %.2f",
                     settings.AppliedTo({}).threads, launch.positions, launch.positions,
                     speed.visits, speed.evaluations)
              << std::endl;
  }
  return absl::OkStatus();
}

absl::Status Start(const std::string& word, const Launch& launch) {
  enum Mode { kGtp, kAnalysis, kBenchmark, kVersion };
  QIYUAN_ASSIGN_OR_RETURN(
      const int mode, ParseChoice(word, "subcommand", {"gtp", "analysis", "benchmark", "version"}));
  if (mode == kVersion) {
    std::cout << kEngineName << ' ' << kEngineVersion << ", in place of KataGo v"
              << qiyuan::katago::kFollowedVersion << '\n';
    return absl::OkStatus();
  }
  QIYUAN_ASSIGN_OR_RETURN(const Settings settings, SettingsOf(launch));
  if (mode == kBenchmark) return Benchmark(launch, settings);
  if (mode == kGtp) QIYUAN_RETURN_IF_ERROR(settings.rules().RequireSupported());
  Output output(std::cout);
  const auto start =
      mode == kGtp ? qiyuan::katago::NewGtpEngine : qiyuan::katago::NewAnalysisEngine;
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Protocol> protocol,
                          start(launch.model, settings, output));
  // GUIs wait for these words.
  std::cerr << (mode == kGtp ? "GTP ready, beginning main protocol loop\n"
                             : "Started, ready to begin handling requests\n");
  Converse(*protocol, std::cin);
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  Launch launch = {kBuiltInNetwork, {}, {}, {}};
  const auto adding = [](Arguments& list, const std::string& prefix = "") {
    return [&list, prefix](const std::string& word) {
      list.push_back(prefix + word);
      return absl::OkStatus();
    };
  };
  const auto setting = [&](const char* name, const char* help, const std::string& key) {
    return Flag::Value(name, "N", help, adding(launch.overrides, key + "="));
  };
  const Usage usage = {
      "katago gtp|analysis|benchmark|version",
      "Stand in for KataGo in a GUI. The program qiyuan-katago is this command.",
      {Flag::Text("model", "FILE", "a KataGo model file", launch.model),
       Flag::Value("config", "FILE", "a KataGo configuration file", adding(launch.configs)),
       Flag::Value("override-config", "KEY=VALUE,...", "settings that overrule it",
                   adding(launch.overrides)),
       Flag::Value("human-model", "FILE", "accepted, and not used",
                   adding(launch.overrides, "humanModel=")),
       Flag::Switch("quit-without-waiting", "drop the open queries at the end of the input",
                    launch.quits_at_once),
       setting("analysis-threads", "positions analysed at once", "numAnalysisThreads"),
       setting("boardsize", "the board to start with", "defaultBoardSize"),
       setting("visits", "the benchmark's visits for each position", "maxVisits"),
       setting("v", "the same", "maxVisits"),
       Flag::Text("threads", "N,...", "the numbers of threads to benchmark", launch.threads),
       Flag::Text("t", "N,...", "the same", launch.threads),
       Flag::Number("numpositions", "the benchmark's positions", launch.positions, 1, 1000),
       Flag::Number("n", "the same", launch.positions, 1, 1000)},
      1,
      1};
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& operands) { return Start(operands[0], launch); });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"katago", "stand in for KataGo in a GUI", Run});
}

}  // namespace qiyuan::commands::katago
