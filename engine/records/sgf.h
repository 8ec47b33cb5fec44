// The Smart Game Format, as far as a game's main line.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan::records {

// Each property's values, of which there is at least one, with escapes removed.
using SgfNode = std::map<std::string, std::vector<std::string>>;

// The first game's nodes, following the first variation at every fork; never none. The main line
// ends at the first closing bracket, so nothing here recurses, however deep the variations nest.
absl::StatusOr<std::vector<SgfNode>> ParseSgfMainLine(absl::string_view text);

// The same from a file.
absl::StatusOr<std::vector<SgfNode>> ReadSgfMainLine(const std::string& path);

}  // namespace qiyuan::records
