// Command lines as people type them. No shell is ever run.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace qiyuan {

// Splits at white space outside single or double quotes. A backslash is an ordinary character,
// for the sake of Windows paths.
absl::StatusOr<std::vector<std::string>> SplitCommandLine(absl::string_view text);

// The words as a POSIX shell would need them typed.
std::string JoinCommandLine(const std::vector<std::string>& words);

// The program and its first arguments. `command` is a file in `directory` or the current one, a
// program on the path or among Debian's games, or one of those followed by arguments.
absl::StatusOr<std::vector<std::string>> ResolveCommand(const std::string& command,
                                                        const std::string& directory);

}  // namespace qiyuan
