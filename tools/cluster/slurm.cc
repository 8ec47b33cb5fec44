#include "tools/cluster/slurm.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <thread>

#include "absl/strings/str_join.h"
#include "engine/io/files.h"
#include "rules/common/hashing.h"
#include "rules/common/status.h"
#include "tools/cli/text_file.h"
#include "tools/process/child_process.h"
#include "tools/process/command_line.h"
#include "tools/process/system.h"

namespace qiyuan::cluster {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxTasks = 1000;  // Slurm's usual limit for an array.
constexpr int kMaxIdleRuns = 3;
constexpr int kMaxFailedPolls = 10;  // A busy controller may miss a few.
constexpr std::chrono::minutes kCommandPatience{2};
constexpr Milliseconds kShortestPause{200};
constexpr Milliseconds kLongestPause{15'000};
constexpr int kPausesPerWait = 10;

// Returns the lines of its standard output.
absl::StatusOr<std::vector<std::string>> RunSlurm(const std::string& program, Arguments arguments) {
  std::string errors;
  const auto listen = [&](Traffic traffic, absl::string_view text) {
    if (traffic == Traffic::kErrorOutput) absl::StrAppend(&errors, "\n", text);
  };
  const auto process = ChildProcess::Spawn({.command = program,
                                            .arguments = std::move(arguments),
                                            .leaves_jobs = true,
                                            .listener = listen});
  if (!process.ok()) return BadInput("--slurm needs Slurm: ", process.status().message());
  ChildProcess& child = **process;
  child.SetDeadline(ChildProcess::Clock::now() + kCommandPatience);
  std::vector<std::string> lines;
  for (auto line = child.Receive(); line.ok(); line = child.Receive()) lines.push_back(*line);
  child.AwaitExit(kCommandPatience);
  if (child.Succeeded()) return lines;
  return absl::UnavailableError(absl::StrCat(program, " failed", errors));
}

absl::StatusOr<std::string> OwnProgram() {
  std::array<char, 4096> path;
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) == 0) return std::string(path.data(), size);
  return absl::UnavailableError("cannot find this program's own file");
}

// The same for every run on one result file, so that a resumed run finds the job it left behind.
std::string JobName(const std::string& result_file) {
  std::error_code ignored;
  const fs::path file = fs::weakly_canonical(io::PathOf(result_file), ignored);
  HashKey key = 0;
  for (const char c : io::TextOf(file)) key = Mix(key + static_cast<unsigned char>(c));
  return absl::StrCat("qiyuan-", absl::Hex(key, absl::kZeroPad16));
}

void PauseFor(Milliseconds pause) {
  for (; pause.count() > 0 && !Interrupted(); pause -= kShortestPause) {
    std::this_thread::sleep_for(kShortestPause);
  }
}

}  // namespace

std::vector<Flag> SlurmOptions::Flags() {
  return {Flag::Integer("slurm", "play on a Slurm cluster, in so many shards", 1, kMaxTasks,
                        [this](int count) { shards = count; }),
          Flag::Value("sbatch", "OPTIONS", "for sbatch, as in -sbatch=\"-p short -t 60\"",
                      [this](const std::string& words) {
                        QIYUAN_ASSIGN_OR_RETURN(sbatch, SplitCommandLine(words));
                        return absl::OkStatus();
                      })};
}

JobArray::JobArray(SlurmOptions options, const std::string& result_file, int concurrency,
                   Display& display, std::string from_flag)
    : options_(std::move(options)),
      result_file_(result_file),
      folder_(result_file + ".shards"),
      job_name_(JobName(result_file)),
      concurrency_(concurrency),
      display_(display),
      from_flag_(std::move(from_flag)) {}

absl::Status JobArray::Complete(const Arguments& command, const Collector& collect) {
  Shortfall before;
  for (int idle_runs = 0;;) {
    absl::Status waited = Await();
    QIYUAN_ASSIGN_OR_RETURN(const Shortfall shortfall, collect(ShardFiles()));
    if (!waited.ok() || shortfall.empty()) return waited;
    idle_runs = shortfall == before ? idle_runs + 1 : 0;
    if (idle_runs == kMaxIdleRuns) {
      const int shard = shortfall.begin()->first;
      return absl::AbortedError(
          absl::StrCat("shard ", shard, " keeps failing; see ", LogOf(shard)));
    }
    before = shortfall;
    QIYUAN_RETURN_IF_ERROR(Submit(command, shortfall));
  }
}

std::string JobArray::LogOf(int shard) const {
  return absl::StrCat(folder_, "/", shard, "-of-", options_.shards, ".log");
}

// Also those of an earlier run with another number of shards. A task that was killed at once may
// have left a file without a header.
std::vector<std::string> JobArray::ShardFiles() const {
  std::vector<std::string> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(io::PathOf(folder_), ignored)) {
    if (entry.path().extension() != ".jsonl") continue;
    std::ifstream file(entry.path());
    if (std::string header; std::getline(file, header).good()) {
      files.push_back(io::TextOf(entry.path()));
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

absl::StatusOr<std::string> JobArray::WriteScript(const Arguments& command) const {
  QIYUAN_ASSIGN_OR_RETURN(const std::string program, OwnProgram());
  std::error_code ignored;
  fs::create_directories(io::PathOf(folder_), ignored);
  const std::string path = folder_ + "/task.sh";
  std::ofstream script(io::PathOf(path), std::ios::binary);
  script << "#!/bin/sh\n"
         << "part=" << JoinCommandLine({folder_}) << "/$SLURM_ARRAY_TASK_ID-of-" << options_.shards
         << "\nexec " << JoinCommandLine({program}) << ' ' << JoinCommandLine(command) << ' '
         << (InputEncoding().empty() ? ""
                                     : JoinCommandLine({"--input-encoding", InputEncoding()}) + " ")
         << (from_flag_.empty()
                 ? ""
                 : JoinCommandLine({from_flag_ + "=" + result_file_}) + R"( --out="$part.jsonl" )")
         << "--shard \"$SLURM_ARRAY_TASK_ID/" << options_.shards << R"(" >>"$part.log" 2>&1)"
         << '\n';
  if (script.flush()) return io::TextOf(fs::absolute(io::PathOf(path), ignored));
  return absl::DataLossError(absl::StrCat("cannot write ", path));
}

absl::Status JobArray::Submit(const Arguments& command, const Shortfall& shortfall) const {
  QIYUAN_ASSIGN_OR_RETURN(const std::string script, WriteScript(command));
  const auto add_shard = [](std::string* text, auto& owed) { absl::StrAppend(text, owed.first); };
  const std::string tasks = absl::StrJoin(shortfall, ",", add_shard);
  // Of two like options the later counts, so the user's can change only these first two.
  Arguments arguments = {"--output=/dev/null", absl::StrCat("--cpus-per-task=", concurrency_)};
  arguments.insert(arguments.end(), options_.sbatch.begin(), options_.sbatch.end());
  arguments.insert(arguments.end(),
                   {"--parsable", "--job-name=" + job_name_, "--array=" + tasks, script});
  QIYUAN_ASSIGN_OR_RETURN(const auto reply, RunSlurm("sbatch", arguments));
  display_.Note(absl::StrCat("Slurm job ", absl::StrJoin(reply, " "), " runs shards ", tasks));
  return absl::OkStatus();
}

// `sbatch --wait` would do, but it soon looks only every half minute, and cannot be resumed.
absl::Status JobArray::Await() const {
  const auto start = std::chrono::steady_clock::now();
  for (int failures = 0; !Interrupted();) {
    // Without --all, jobs in hidden partitions would seem to have ended.
    const auto tasks = RunSlurm(
        "squeue", {"--all", "--noheader", "--array", "--format=%i", "--name=" + job_name_});
    failures = tasks.ok() ? 0 : failures + 1;
    if (absl::IsInvalidArgument(tasks.status()) || failures == kMaxFailedPolls) {
      return tasks.status();
    }
    if (tasks.ok() && tasks->empty()) return absl::OkStatus();
    if (tasks.ok()) display_.Show(absl::StrCat(tasks->size(), " tasks are waiting or running"));
    const auto waited = std::chrono::ceil<Milliseconds>(std::chrono::steady_clock::now() - start);
    PauseFor(std::clamp(waited / kPausesPerWait, kShortestPause, kLongestPause));
  }
  QIYUAN_RETURN_IF_ERROR(RunSlurm("scancel", {"--name=" + job_name_}).status());
  return absl::CancelledError("interrupted");
}

}  // namespace qiyuan::cluster
