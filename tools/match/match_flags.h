// The command line of `qiyuan match`.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "tools/cli/command.h"
#include "tools/match/match.h"

namespace qiyuan {

absl::StatusOr<MatchPlan> ParseMatchFlags(const Arguments& arguments);
std::string MatchHelp();

}  // namespace qiyuan
