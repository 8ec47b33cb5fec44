// Names of any script, and of any origin, on their way to a screen.

#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan::report {

// Replaces what is not UTF-8, and the characters that steer a terminal or reverse the line.
std::string Printable(absl::string_view text);

// In a terminal's columns.
int DisplayWidth(absl::string_view text);

}  // namespace qiyuan::report
