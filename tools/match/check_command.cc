#include "tools/match/check_command.h"

#include <iostream>

#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/match/engine_check.h"
#include "tools/match/json_lines.h"

namespace qiyuan {
namespace {

constexpr int kMaxOperands = 1000;
constexpr int kMaxStartupMs = 1'000'000'000;
// Shorter than a match's: somebody is waiting for the answer.
constexpr Milliseconds kPatience{10'000};

struct CheckOptions {
  std::string game;
  std::string protocol;
  int startup_ms = 10'000;
  bool json = false;
};

absl::StatusOr<EngineSettings> ReadEngine(const Arguments& operands, const std::string& protocol) {
  KeyValues keys = {{"name", "engine"}};
  if (!protocol.empty()) keys.emplace_back("proto", protocol);
  bool has_command = false;
  for (const std::string& word : operands) {
    const auto setting = ParseKeyValues({word});
    if (setting.ok() && (has_command || setting->front().first == "cmd")) {
      keys.push_back(setting->front());
    } else {
      keys.emplace_back(has_command ? "arg" : "cmd", word);
    }
    has_command = true;
  }
  return EngineSettings::Parse(keys);
}

// Settles whichever of the game and the protocol was not given.
absl::StatusOr<std::unique_ptr<Game>> ChooseGame(const std::string& spec, EngineSettings& engine) {
  if (!spec.empty()) {
    QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(spec));
    if (engine.protocol.empty()) engine.protocol = game->info().protocol;
    return game;
  }
  QIYUAN_ASSIGN_OR_RETURN(const ProtocolEntry* protocol, engine.protocol.empty()
                                                             ? DetectProtocol(engine)
                                                             : FindProtocol(engine.protocol));
  engine.protocol = protocol->name;
  return NewGame(protocol->default_game);
}

void Print(const CheckResult& result, std::ostream& out) {
  out << (result.fault.empty() ? "ok    " : "FAIL  ") << result.step << '\n';
  if (!result.fault.empty()) out << "      " << result.fault << '\n';
  for (const std::string& line : result.traffic) out << "        " << line << '\n';
  for (const std::string& warning : result.warnings) out << "      note: " << warning << '\n';
  out.flush();
}

absl::Status RunCheck(const Arguments& operands, const CheckOptions& options) {
  QIYUAN_ASSIGN_OR_RETURN(EngineSettings engine, ReadEngine(operands, options.protocol));
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, ChooseGame(options.game, engine));

  std::ostream& out = options.json ? std::cerr : std::cout;
  out << "Checking " << game->spec().Text() << " over " << engine.protocol << std::endl;
  Json json = {{"game", game->spec().Text()}, {"protocol", engine.protocol}};
  int failures = 0;
  const auto report = [&](const CheckResult& result) {
    Print(result, out);
    failures += result.fault.empty() ? 0 : 1;
    json["steps"].push_back({{"step", result.step},
                             {"passed", result.fault.empty()},
                             {"fault", result.fault},
                             {"traffic", result.traffic},
                             {"warnings", result.warnings}});
  };
  const Deadlines deadlines = {Milliseconds(options.startup_ms), kPatience, kPatience, kPatience};
  QIYUAN_RETURN_IF_ERROR(CheckEngine(engine, *game, deadlines, report));

  json["passed"] = failures == 0;
  if (options.json) PrintJson(json);
  if (failures == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat("steps that failed: ", failures));
}

}  // namespace

absl::Status RunEngineCheck(const Arguments& arguments) {
  CheckOptions options;
  const Usage usage = {
      "check-engine CMD [KEY=VALUE...]",
      "Tells where an engine breaks its protocol. Quote CMD if it has arguments. The keys "
      "are those of -engine in qiyuan match, such as dir= and option.NAME=.",
      {Flag::Text("game", "GAME", "the game to play (the protocol's usual one)", options.game),
       Flag::Text("proto", "NAME", "the protocol (the game's usual one, or found by trying)",
                  options.protocol),
       Flag::Number("startup-ms", "the limit for the handshake", options.startup_ms, 1,
                    kMaxStartupMs),
       Flag::Json(options.json)},
      1,
      kMaxOperands};
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& operands) { return RunCheck(operands, options); });
}

}  // namespace qiyuan
