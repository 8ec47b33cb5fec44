#include "tools/match/match.h"

#include <algorithm>
#include <iostream>

#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/word_flags.h"
#include "tools/match/check_command.h"
#include "tools/match/contents.h"
#include "tools/match/match_flags.h"

namespace qiyuan::commands::match {
namespace {

bool IsCompliance(const std::string& word) {
  return word == "-compliance" || word == "--compliance";
}

// `[GAME] --compliance CMD ...` as check-engine takes it.
Arguments CheckArguments(Arguments words) {
  if (!words.front().starts_with('-')) words.insert(words.begin(), "--game");
  std::erase_if(words, IsCompliance);
  return words;
}

absl::Status Run(const Arguments& arguments) {
  if (std::any_of(arguments.begin(), arguments.end(), IsCompliance)) {
    return RunEngineCheck(CheckArguments(arguments));
  }
  if (AsksForHelp(arguments)) {
    std::cout << MatchHelp();
    return absl::OkStatus();
  }
  QIYUAN_ASSIGN_OR_RETURN(MatchPlan plan, ParseMatchFlags(arguments));
  if (!plan.result_file.empty()) plan.header.runner = ContentsOfSelf(plan.header.terms.engines);
  return PlayMatch(std::move(plan));
}

}  // namespace

void Register(CommandTable& table) {
  table.push_back({"match", "play engines against each other, or watch self-play", Run});
}

}  // namespace qiyuan::commands::match
