#pragma once

#include "absl/status/statusor.h"
#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Refuses a set-up that breaks the rules. Pieces may be missing, and so may one of the kings.
absl::StatusOr<Position> CheckedPosition(const Setup& setup, ImpasseRule impasse_rule);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
