// The games in users' files: records of any format, and the results of matches and tournaments.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/records/record.h"

namespace qiyuan {

// False also if it cannot be read.
bool IsResultFile(const std::string& path);

// As records::VisitRecordFile, with --input-encoding. A match's games come in the order of their
// numbers.
void VisitGames(const std::string& path, records::ReadOptions options,
                const records::RecordVisitor& visit);
// The file's game of that number, from 1.
absl::StatusOr<records::Record> LoadGame(const std::string& path,
                                         const records::ReadOptions& options = {},
                                         std::int64_t number = 1);

// The file itself, or all that are in the folder and those within it, by name.
absl::StatusOr<std::vector<std::string>> FilesIn(const std::string& path);

}  // namespace qiyuan
