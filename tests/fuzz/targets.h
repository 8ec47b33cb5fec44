// What the fuzzers run. Each takes any bytes, and aborts if a promise is broken.

#pragma once

#include <functional>
#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan::testing {

using FuzzTarget = std::function<void(absl::string_view bytes)>;

// One for each parser, by the names of the folders in inputs/:
// - position-GAME: lines with the game's options, a position or a view, and moves or reports.
// - record-FORMAT: a file. record-any tells the format from the content.
// - protocol-NAME: what is said to the engine.
std::map<std::string, FuzzTarget> FuzzTargets();

}  // namespace qiyuan::testing
