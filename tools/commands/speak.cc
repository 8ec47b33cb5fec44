#include <iostream>

#include "engine/protocol/protocol.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"

namespace qiyuan::commands::speak {
namespace {

absl::Status Run(const ProtocolEntry& protocol, const Arguments& arguments) {
  std::string game;
  Flag game_flag = Flag::Text("game", "GAME", "the game to start in", game);
  game_flag.initial = protocol.default_game;
  const Usage usage{
      protocol.name, "On standard input and output, " + protocol.summary + ".", {game_flag}};
  return RunWithFlags(usage, arguments, [&](const Arguments& /*operands*/) {
    return Speak(protocol.name, game, std::cin, std::cout);
  });
}

}  // namespace

void Register(CommandTable& table) {
  for (const ProtocolEntry& protocol : Protocols()) {
    table.push_back({protocol.name, protocol.summary,
                     [&](const Arguments& arguments) { return Run(protocol, arguments); }});
  }
}

}  // namespace qiyuan::commands::speak
