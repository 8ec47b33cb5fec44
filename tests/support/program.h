#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan::testing {

// Runs the built qiyuan to its end, and returns its standard output as one line.
std::string OutputOf(absl::string_view arguments);

}  // namespace qiyuan::testing
