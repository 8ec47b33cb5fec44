// What the fuzzers run. Each takes any bytes, and aborts if a promise is broken.

#pragma once

#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan::testing {

using FuzzTarget = void (*)(absl::string_view bytes);

// By the folders of inputs/:
// - positions: lines with a spec, a position or a view, and moves or reports.
// - records: a file, read as its content tells and again in a format that its length picks.
// - protocols: a line with a protocol's name, then what is said to it.
const std::map<std::string, FuzzTarget>& FuzzTargets();

}  // namespace qiyuan::testing
