// Command lines in the manner of fastchess and cutechess-cli, where a flag takes the `key=value`
// words up to the next flag and may be repeated. cxxopts cannot read these.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/cli/flag.h"
#include "tools/match/engine_settings.h"

namespace qiyuan {

// A flag that takes `key=value` words.
Flag KeysFlag(std::string name, std::string help,
              std::function<absl::Status(const KeyValues& settings)> read);

// A flag's name and words, or an operand, whose name is empty.
struct WordGroup {
  std::string name;
  Arguments words;
};

// Hands each flag its words, and returns the command line in groups. Errors name the flag.
absl::StatusOr<std::vector<WordGroup>> ReadWordFlags(const std::vector<Flag>& flags,
                                                     const Arguments& arguments);

// The words that belong to no flag.
Arguments Operands(const std::vector<WordGroup>& groups);

bool AsksForHelp(const Arguments& arguments);
std::string FlagHelp(const std::vector<Flag>& flags);

}  // namespace qiyuan
