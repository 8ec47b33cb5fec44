// Tables to and from game records.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "tools/serve/table.h"

namespace qiyuan::serve {

struct RecordFile {
  std::string extension;
  std::string bytes;
};

// The file's game of that number, from 1, with people in every seat.
absl::StatusOr<TableSetup> SetupFromRecord(const std::string& bytes, int number);

// The names of the formats in which this game can be saved.
std::vector<std::string> FormatsFor(const Game& game);

// In the game's usual format if none is named. Refused while the game has secrets to keep.
absl::StatusOr<RecordFile> RecordFileOf(const Table& table, const std::string& format);

}  // namespace qiyuan::serve
