#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace qiyuan {

// A file as an editor on any system may have saved it. Any encoding becomes UTF-8, every line
// ending becomes "\n", and byte order marks and DOS's end-of-file mark are dropped.
absl::StatusOr<std::string> ReadTextFile(const std::string& path);

}  // namespace qiyuan
