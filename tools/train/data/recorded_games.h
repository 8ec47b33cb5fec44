// Game records, copied into a self-play file for training to learn from.

#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "engine/records/record.h"
#include "eval/learn/training_settings.h"
#include "tools/train/data/data_set.h"

namespace qiyuan::train {

// The files of these paths. A folder's come in an order that is fixed but unlike that of their
// names, so that any number of them is a fair sample.
absl::StatusOr<std::vector<std::string>> DataFilesIn(const std::vector<std::string>& paths);

// Takes the records of the games that the specs name, whatever their options, and each game once.
// Every move counts as the best.
class RecordImporter {
 public:
  RecordImporter(const std::vector<std::string>& specs, const TrainingSettings& training,
                 DamageReport& damage);

  // Neither this game nor its number is to be used again.
  void Exclude(const SelfPlayedGame& game, bool takes_number);
  // Until the games are numbered up to `end`.
  absl::Status Import(const std::vector<std::string>& files, int end, GameFile& into);

  int next_number() const { return next_number_; }
  int passed_over() const { return passed_over_; }

 private:
  absl::StatusOr<SelfPlayedGame> GameOf(const records::Record& record) const;

  const TrainingSettings& training_;
  DamageReport& damage_;
  std::vector<std::unique_ptr<Game>> wanted_;
  absl::flat_hash_set<std::size_t> known_;
  int next_number_ = 0;
  int passed_over_ = 0;
};

}  // namespace qiyuan::train
