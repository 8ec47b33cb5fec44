// The arguments and the reply of the native `search` command, for both ends of the pipe.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/player/session.h"
#include "engine/protocol/client.h"

namespace qiyuan::gtp {

std::string SearchArguments(const MoveRequest& request);
// With no limit given, the search takes a second.
absl::StatusOr<SearchRequest> ParseSearchArguments(const std::vector<std::string>& arguments);

// One line for each of the report's.
std::string SearchReply(const SearchReport& report);
absl::StatusOr<MoveReply> ParseSearchReply(absl::string_view reply);

}  // namespace qiyuan::gtp
