#include "tools/match/match.h"

#include <iostream>

#include "rules/text.h"
#include "tools/command.h"
#include "tools/match/match_flags.h"
#include "tools/match/word_flags.h"

namespace qiyuan::commands::match {
namespace {

absl::Status Run(const Arguments& arguments) {
  if (AsksForHelp(arguments)) {
    std::cout << MatchHelp();
    return absl::OkStatus();
  }
  QIYUAN_ASSIGN_OR_RETURN(MatchPlan plan, ParseMatchFlags(arguments));
  return PlayMatch(std::move(plan));
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"match", "play engines against each other, or watch self-play", Run});
}

}  // namespace qiyuan::commands::match
