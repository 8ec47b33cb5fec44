// Command lines in the manner of fastchess and cutechess-cli, where a flag takes the `key=value`
// words up to the next flag and may be repeated. cxxopts cannot read these.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/cli/command.h"
#include "tools/match/engine_settings.h"

namespace qiyuan {

struct WordFlag {
  using Reader = std::function<absl::Status(const Arguments& words)>;
  enum class Takes { kNothing, kOneWord, kOptionalNumber, kKeyValues };

  static WordFlag Switch(std::string name, std::string help, bool& target);
  static WordFlag Value(std::string name, std::string value_name, std::string help,
                        std::function<absl::Status(const std::string& word)> read);
  static WordFlag Text(std::string name, std::string value_name, std::string help,
                       std::string& target);
  static WordFlag Integer(std::string name, std::string help, int min, int max,
                          std::function<void(int)> set);
  static WordFlag Keys(std::string name, std::string help,
                       std::function<absl::Status(const KeyValues& settings)> read);

  std::string name;  // Given with one dash or two.
  std::string value_name;
  std::string help;
  Takes takes = Takes::kNothing;
  Reader read;
};

// A flag's name and words, or an operand, whose name is empty.
struct WordGroup {
  std::string name;
  Arguments words;
};

// Hands each flag its words, and returns the command line in groups. Errors name the flag.
absl::StatusOr<std::vector<WordGroup>> ReadWordFlags(const std::vector<WordFlag>& flags,
                                                     const Arguments& arguments);

// The words that belong to no flag.
Arguments Operands(const std::vector<WordGroup>& groups);

bool AsksForHelp(const Arguments& arguments);
std::string FlagHelp(const std::vector<WordFlag>& flags);

}  // namespace qiyuan
