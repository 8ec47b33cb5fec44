// The flags of the commands that read and write records.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/records/format.h"
#include "tools/cli/flags.h"
#include "tools/cli/text_file.h"

namespace qiyuan {

struct RecordFlags {
  // --game, --from and --number; and those with --to and --encoding. They write to this object.
  std::vector<Flag> ReadingFlags();
  std::vector<Flag> Flags();
  // The format that --to names, or else the one that `path` does, in the encoding asked for.
  absl::StatusOr<records::Format> OutputFormat(const std::string& path,
                                               const std::string& spec) const;
  // The game that --number asks for, or else the first sound one.
  absl::StatusOr<records::Record> ChosenRecord(const std::string& path) const;

  records::ReadOptions reading = {.encoding = InputEncoding()};
  std::optional<std::int64_t> number = {};  // The one game that is wanted, counted from 1.
  std::string to = {};
  std::string encoding = {};
};

}  // namespace qiyuan
