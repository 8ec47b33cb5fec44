#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Reads the text, without asking whether a game could come to it. The move number is optional.
absl::StatusOr<Setup> ParseSfen(absl::string_view text);

std::string SfenText(const Setup& setup);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
