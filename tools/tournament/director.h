// Gets the games between engines played.

#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "tools/cluster/slurm.h"
#include "tools/match/display.h"
#include "tools/match/opening_book.h"
#include "tools/match/runner.h"
#include "tools/tournament/journal.h"

namespace qiyuan::tournament {

struct PlayOptions {
  std::string result_file = {};
  RunOptions run = {};
  bool one_round = false;
  bool quiet = false;
  // A shard plays its tables of those that can be paired now, and pairs no further.
  std::optional<Shard> shard = {};
  std::string main_file = {};  // Where a shard finds the results so far, if there are any.
  cluster::SlurmOptions slurm = {};
};

// Opens the result file and plays on, until the end or until a person's result is needed. A person
// never holds up the tables that do not depend on theirs.
absl::Status Direct(const PlayOptions& options, OpeningBook& book, Journal& journal,
                    Display& display);

}  // namespace qiyuan::tournament
