#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace qiyuan {

// What --input-encoding names, for all files that users bring. Empty if each file is to tell.
// Only main sets it, before any command runs.
std::string& InputEncoding();

// A file as an editor on any system may have saved it. Any encoding becomes UTF-8, every line
// ending becomes "\n", and byte order marks and DOS's end-of-file mark are dropped.
absl::StatusOr<std::string> ReadTextFile(const std::string& path);

}  // namespace qiyuan
