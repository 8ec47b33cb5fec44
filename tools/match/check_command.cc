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

Usage CheckUsage() {
  return {.synopsis = "check-engine CMD [KEY=VALUE...]",
          .description =
              "Tells where an engine breaks its protocol. Quote CMD if it has arguments. The keys "
              "are those of -engine in qiyuan match, such as dir= and option.NAME=.",
          .flags = {{"game", "the game to play (the protocol's usual one)", "GAME"},
                    {"proto", "the protocol (the game's usual one, or found by trying)", "NAME"},
                    {"startup-ms", "the limit for the handshake (10000)", "N"},
                    {"json", "print one JSON object"}},
          .min_operands = 1,
          .max_operands = kMaxOperands};
}

absl::StatusOr<EngineSettings> ReadEngine(const ParsedFlags& flags) {
  KeyValues keys = {{"name", "engine"}};
  if (flags.Has("proto")) keys.emplace_back("proto", flags.values.at("proto"));
  bool has_command = false;
  for (const std::string& word : flags.operands) {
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
absl::StatusOr<std::unique_ptr<Game>> ChooseGame(const ParsedFlags& flags, EngineSettings& engine) {
  if (flags.Has("game")) {
    QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, NewGame(flags.values.at("game")));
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

}  // namespace

absl::Status RunEngineCheck(const Arguments& arguments) {
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(CheckUsage(), arguments));
  if (!flags) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const int startup, ParseInt(flags->ValueOr("startup-ms", "10000"),
                                                      "--startup-ms", 1, kMaxStartupMs));
  QIYUAN_ASSIGN_OR_RETURN(EngineSettings engine, ReadEngine(*flags));
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, ChooseGame(*flags, engine));

  std::ostream& out = flags->Has("json") ? std::cerr : std::cout;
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
  const Deadlines deadlines = {Milliseconds(startup), kPatience, kPatience, kPatience};
  QIYUAN_RETURN_IF_ERROR(CheckEngine(engine, *game, deadlines, report));

  json["passed"] = failures == 0;
  if (flags->Has("json")) PrintJson(json);
  if (failures == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat("steps that failed: ", failures));
}

}  // namespace qiyuan
