// Ordinary command lines, read by cxxopts. It is slow to compile, so only flags.cc includes it.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "tools/cli/flag.h"

namespace qiyuan {

struct Usage {
  void Add(const std::vector<Flag>& more) { flags.insert(flags.end(), more.begin(), more.end()); }

  std::string synopsis;  // After "qiyuan", such as "perft GAME DEPTH".
  std::string description;
  std::vector<Flag> flags = {};
  int min_operands = 0;
  int max_operands = 0;
};

// Sets the flags' targets and returns what `run` makes of the operands; or prints the help.
absl::Status RunWithFlags(const Usage& usage, const Arguments& arguments,
                          const std::function<absl::Status(const Arguments& operands)>& run);

// The default for work that uses the whole machine.
int Processors();

}  // namespace qiyuan
