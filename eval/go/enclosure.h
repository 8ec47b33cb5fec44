#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "rules/go/board.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// A group, and the points on which the fight for it takes place. Around them stands the attacker's
// wall, which is taken to be safe.
struct Enclosure {
  Colour defender;
  std::vector<Point> points;
  std::vector<Point> targets;  // The group is dead once all of these have been captured.
};

// Around the chain at `target`, or without one, the main chain of the group that the
// position is about.
absl::StatusOr<Enclosure> FindEnclosure(const Board& board, std::optional<Point> target);

}  // namespace qiyuan::inline QIYUAN_ISA::go
