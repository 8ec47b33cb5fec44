#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "engine/interface/game.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"

namespace qiyuan::commands::games {
namespace {

nlohmann::ordered_json JsonOf(const GameInfo& info) {
  auto options = nlohmann::ordered_json::array();
  for (const OptionSpec& option : info.options) {
    options.push_back({{"key", option.key},
                       {"default", option.initial},
                       {"values", option.Range()},
                       {"help", option.help}});
  }
  return {{"name", info.name},
          {"summary", info.summary},
          {"protocol", info.protocol},
          {"options", options},
          {"notation", info.notation}};
}

void PrintList(bool json) {
  auto games = nlohmann::ordered_json::array();
  for (const GameInfo* info : ListGames()) {
    games.push_back(JsonOf(*info));
    if (!json) std::cout << absl::StrFormat("%-17s %s\n", info->name, info->summary);
  }
  if (json) PrintJson({{"games", games}});
}

void PrintGame(const Game& game) {
  const GameInfo& info = game.info();
  std::cout << info.name << ": " << info.summary << "\n\n";
  if (!info.options.empty()) std::cout << "Options, as in " << info.name << ":key=value,...\n";
  for (const OptionSpec& option : info.options) {
    std::cout << absl::StrFormat("  %-11s %s\n  %-11s %s (default %s)\n", option.key, option.help,
                                 "", option.Range(), option.initial);
  }
  for (const auto& [name, settings] : info.named_rules) {
    std::cout << absl::StrFormat("  rules=%-13s %s\n", name,
                                 settings.empty() ? "the defaults" : settings);
  }
  std::cout << (info.options.empty() ? "" : "\n") << absl::StripAsciiWhitespace(info.notation)
            << "\n\nStart: " << game.StartText() << "\nUsual protocol: " << info.protocol << '\n';
}

absl::Status Run(const Arguments& arguments) {
  bool json = false;
  const Usage usage{"games [GAME]",
                    "List the games, or one game's options and notation.",
                    {Flag::Json(json)},
                    0,
                    1};
  return RunWithFlags(usage, arguments, [&](const Arguments& operands) -> absl::Status {
    if (operands.empty()) {
      PrintList(json);
      return absl::OkStatus();
    }
    QIYUAN_ASSIGN_OR_RETURN(const auto game, NewGame(operands[0]));
    if (json) {
      PrintJson(JsonOf(game->info()));
    } else {
      PrintGame(*game);
    }
    return absl::OkStatus();
  });
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"games", "list the games, or one game's options and notation", Run});
}

}  // namespace qiyuan::commands::games
