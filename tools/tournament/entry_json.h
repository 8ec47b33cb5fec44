// How entries are spelt in a result file. Players go by their names.

#pragma once

#include "absl/status/statusor.h"
#include "tools/match/json_lines.h"
#include "tools/tournament/tournament.h"

namespace qiyuan::tournament {

// For an entry that has just been applied.
Json EntryJson(const Tournament& tournament, const Entry& entry);

// These are for use inside a LineReader.
absl::StatusOr<Entry> EntryFromJson(const Tournament& tournament, const Json& json);
bool IsRefereedGame(const Json& json);
absl::StatusOr<RefereedGame> RefereedGameFromJson(const Json& json);

}  // namespace qiyuan::tournament
