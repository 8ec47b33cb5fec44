#include "tools/train/folder.h"

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <system_error>
#include <utility>

#include "engine/io/files.h"
#include "rules/common/status.h"
#include "tools/cli/outputs.h"

namespace qiyuan::train {
namespace {

namespace fs = std::filesystem;

constexpr char kLogFormat[] = "qiyuan-training";
constexpr int kLogVersion = 1;

fs::path CacheFolder() {
  for (const char* variable : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
    if (const char* path = std::getenv(variable); path != nullptr && *path != 0) {
      return io::PathOf(path);
    }
  }
  const char* home = std::getenv("HOME");
  return io::PathOf(home != nullptr ? home : ".") / ".cache";
}

fs::path FolderOf(const std::string& path, const std::string& family) {
  return path.empty() ? CacheFolder() / "qiyuan" / "train" / family : io::PathOf(path);
}

}  // namespace

Json Generation::ToJson() const {
  return {{"generation", number}, {"kept", kept}, {"games", games}, {"score", score}};
}

bool Folder::IsBookkeeping(const std::string& path) {
  const fs::path file = io::PathOf(path);
  const std::string name = io::TextOf(file.filename());
  if (file.parent_path().filename() == "slurm.shards") return true;
  std::error_code ignored;
  return fs::exists(file.parent_path() / "log.jsonl", ignored) &&
         (name == "log.jsonl" || name == kCopyOfRecords || name.ends_with(".qyw") ||
          name.starts_with("fit-") || name.starts_with("test-"));
}

bool Folder::HoldsGames(const std::string& path, const std::string& family) {
  Folder folder;
  folder.path_ = FolderOf(path, family);
  return !folder.GamesPaths(1).empty();
}

absl::StatusOr<Folder> Folder::Open(const std::string& path, const std::string& family,
                                    bool is_shard) {
  Folder folder;
  folder.path_ = FolderOf(path, family);
  std::error_code error;
  fs::create_directories(folder.path_, error);
  if (error) return BadInput("cannot create ", io::TextOf(folder.path_), ": ", error.message());

  const Json header = {{"format", kLogFormat}, {"version", kLogVersion}, {"game", family}};
  bool has_header = false;
  const auto read = [&](const Json& line) {
    if (!std::exchange(has_header, true)) {
      return line == header ? absl::OkStatus() : BadInput("this is not a run for ", family);
    }
    folder.generations_.push_back(
        {line.at("generation"), line.at("kept"), line.at("games"), line.at("score")});
    return absl::OkStatus();
  };
  const std::string log = folder.Path("log.jsonl");
  if (!is_shard) {
    QIYUAN_ASSIGN_OR_RETURN(folder.log_, JsonLinesFile::Open(log, read));
    if (!has_header) QIYUAN_RETURN_IF_ERROR(folder.log_->Append(header));
  } else if (fs::exists(io::PathOf(log), error)) {
    QIYUAN_RETURN_IF_ERROR(ReadJsonLines(log, read));
  }
  if (!is_shard) QIYUAN_RETURN_IF_ERROR(folder.CheckBestIsACopy());
  return folder;
}

absl::Status Folder::CheckBestIsACopy() const {
  const std::string best = Path("best.qyw");
  if (!HoldsData(best)) return absl::OkStatus();
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, io::ReadBytes(best));
  // A run that was killed may have copied a candidate that it had not yet logged.
  for (int number = static_cast<int>(generations_.size()) + 1; number > 0; --number) {
    if (io::ReadBytes(CandidatePath(number)).value_or("") == bytes) return absl::OkStatus();
  }
  return BadInput(best,
                  " is no copy of this run's candidates, and training would replace it; "
                  "move it, or choose another --dir");
}

absl::Status Folder::Finish(const Generation& generation) {
  if (generation.kept) {
    QIYUAN_ASSIGN_OR_RETURN(const std::string bytes,
                            io::ReadBytes(CandidatePath(generation.number)));
    QIYUAN_RETURN_IF_ERROR(io::WriteAtomically(Path("best.qyw"), bytes));
  }
  generations_.push_back(generation);
  return log_->Append(generation.ToJson());
}

std::string Folder::Path(const std::string& name) const { return io::TextOf(path_ / name); }

std::string Folder::GamesPath(int generation, Shard shard) const {
  const std::string part = shard.count > 1 ? absl::StrCat(".", shard.index, "of", shard.count) : "";
  return Path(absl::StrCat("games-", generation, part, ".jsonl.zst"));
}

std::vector<std::string> Folder::GamesPaths(int generation) const {
  std::vector<std::string> paths;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_, ignored)) {
    const fs::path& file = entry.path();
    const std::string name = io::TextOf(file.filename());
    if ((name.ends_with(".jsonl") || name.ends_with(".jsonl.zst")) &&
        name.starts_with(absl::StrCat("games-", generation, "."))) {
      paths.push_back(io::TextOf(file));
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::string Folder::CandidatePath(int generation) const {
  return Path(absl::StrCat("candidate-", generation, ".qyw"));
}

}  // namespace qiyuan::train
