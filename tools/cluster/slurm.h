// Runs the shards of a match, a tournament, tuning or self-play as a Slurm job array. It only calls
// sbatch, squeue and scancel; the nodes must see the same files as this process, by the same paths.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/cli/word_flags.h"
#include "tools/match/display.h"

namespace qiyuan::cluster {

struct SlurmOptions {
  // They write to this object.
  std::vector<Flag> Flags();

  int shards = 0;  // 0 to play on this machine.
  Arguments sbatch = {};
};

class JobArray {
 public:
  // How many games each unfinished shard still owes.
  using Shortfall = std::map<int, std::int64_t>;
  // Takes in the shards' files.
  using Collector = std::function<absl::StatusOr<Shortfall>(const std::vector<std::string>& files)>;

  // The shards' files and logs go into a folder beside `result_file`. A task is given that file by
  // `from_flag`. If that is empty it is told only its shard, and keeps its games where it likes.
  JobArray(SlurmOptions options, const std::string& result_file, int concurrency, Display& display,
           std::string from_flag = "--from");

  // Runs `qiyuan COMMAND --from RESULT_FILE --out FILE --shard K/N` for each shard that owes games,
  // again and again until none does. A shard is judged by its file, never by its exit status.
  // Fails if several runs in a row bring nothing, and cancels the job after Ctrl-C.
  absl::Status Complete(const Arguments& command, const Collector& collect);

 private:
  std::string LogOf(int shard) const;
  std::vector<std::string> ShardFiles() const;
  absl::StatusOr<std::string> WriteScript(const Arguments& command) const;
  absl::Status Submit(const Arguments& command, const Shortfall& shortfall) const;
  absl::Status Await() const;

  SlurmOptions options_;
  std::string result_file_;
  std::string folder_;
  std::string job_name_;
  int concurrency_;
  Display& display_;
  std::string from_flag_;
};

}  // namespace qiyuan::cluster
