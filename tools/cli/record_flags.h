// The flags of the commands that read and write records.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "engine/records/format.h"
#include "tools/cli/flags.h"

namespace qiyuan::review {

// Adds --game, --from, --number, --to and --encoding.
Usage WithRecordFlags(Usage usage);

records::ReadOptions ReadOptionsOf(const ParsedFlags& flags);
// The one game that is wanted, counted from 1, if only one is.
absl::StatusOr<std::optional<std::int64_t>> WantedGame(const ParsedFlags& flags);
// The format that --to names, or else the one that `path` does, in the encoding asked for.
absl::StatusOr<records::Format> OutputFormat(const ParsedFlags& flags, const std::string& path,
                                             const std::string& spec);

}  // namespace qiyuan::review
