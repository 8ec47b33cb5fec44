#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "tools/match/json_lines.h"
#include "tools/serve/table.h"

namespace qiyuan::serve {

// What a request to open a game asks for. `seed` shuffles the deal.
absl::StatusOr<TableSetup> SetupFromJson(const Json& json, std::uint64_t seed);

}  // namespace qiyuan::serve
