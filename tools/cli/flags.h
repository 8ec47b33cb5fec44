#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/cli/command.h"

namespace qiyuan {

struct FlagSpec {
  std::string name;  // Given with one dash or two.
  std::string help;
  std::string value_name = {};  // Empty for a switch.
};

struct Usage {
  std::string synopsis;  // After "qiyuan", such as "perft GAME DEPTH".
  std::string description;
  std::vector<FlagSpec> flags = {};
  int min_operands = 0;
  int max_operands = 0;
};

struct ParsedFlags {
  bool Has(const std::string& name) const { return values.contains(name); }
  std::string ValueOr(const std::string& name, const std::string& fallback) const {
    return Has(name) ? values.at(name) : fallback;
  }
  // These leave `number` alone if the flag is not given.
  absl::Status Read(const std::string& name, int min, int max, int& number) const;
  absl::Status Read(const std::string& name, double min, double max, double& number) const;
  // --threads, or else the number of processors.
  absl::StatusOr<int> Threads() const;
  absl::StatusOr<std::uint64_t> Seed() const;

  std::map<std::string, std::string> values;
  std::vector<std::string> operands;
};

// Keeps cxxopts, which is slow to compile, in one file. Returns nothing after printing --help.
absl::StatusOr<std::optional<ParsedFlags>> ParseFlags(const Usage& usage,
                                                      const Arguments& arguments);

}  // namespace qiyuan
