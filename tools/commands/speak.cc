#include <iostream>

#include "engine/protocol/protocol.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"

namespace qiyuan::commands::speak {
namespace {

absl::Status Run(const ProtocolEntry& protocol, const Arguments& arguments) {
  const Usage usage{
      protocol.name,
      "On standard input and output, " + protocol.summary + ".",
      {{"game", "the game to start in (default: " + protocol.default_game + ")", "GAME"}}};
  QIYUAN_ASSIGN_OR_RETURN(const auto flags, ParseFlags(usage, arguments));
  if (!flags) return absl::OkStatus();
  return Speak(protocol.name, flags->ValueOr("game", ""), std::cin, std::cout);
}

}  // namespace

void Register(CommandTable& table) {
  for (const ProtocolEntry& protocol : Protocols()) {
    table.push_back({protocol.name, protocol.summary,
                     [&](const Arguments& arguments) { return Run(protocol, arguments); }});
  }
}

}  // namespace qiyuan::commands::speak
