// The folder of a training run. Everything in it can be resumed.

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/match/json_lines.h"
#include "tools/match/schedule.h"

namespace qiyuan::train {

// A generation that is over.
struct Generation {
  Json ToJson() const;

  int number = 0;  // From 1.
  bool kept = false;
  int games = 0;  // Of the test, as is the score.
  double score = 0;
};

class Folder {
 public:
  // Made anew by each fit to records.
  static constexpr char kCopyOfRecords[] = "records-copy.jsonl.zst";

  // Whether the file is one that a run keeps beside its games.
  static bool IsBookkeeping(const std::string& path);

  // Whether the run that Open would find began with stored games.
  static bool HoldsGames(const std::string& path, const std::string& family);

  // Creates it if need be. With an empty path it is one for `family` in the user's cache. Any
  // number of shards may work in a folder, but only one whole run.
  static absl::StatusOr<Folder> Open(const std::string& path, const std::string& family,
                                     bool is_shard);

  const std::vector<Generation>& generations() const { return generations_; }
  absl::Status Finish(const Generation& generation);

  std::string Path(const std::string& name) const;
  std::string GamesPath(int generation, Shard shard) const;
  // Those of all shards.
  std::vector<std::string> GamesPaths(int generation) const;
  std::string CandidatePath(int generation) const;

 private:
  absl::Status CheckBestIsACopy() const;

  std::filesystem::path path_;
  std::unique_ptr<JsonLinesFile> log_;
  std::vector<Generation> generations_;
};

}  // namespace qiyuan::train
