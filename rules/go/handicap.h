#pragma once

#include <vector>

#include "rules/go/point.h"

namespace qiyuan::inline QIYUAN_ISA::go {

inline constexpr int kMaxFixedHandicap = 9;

// The star points that a board has for handicap stones.
int MostFixedHandicap(int size);

// The placement that GTP prescribes. `stones` is from 2 to MostFixedHandicap(size), or 0.
std::vector<Point> FixedHandicap(int size, int stones);

// The fixed placement as far as it goes, then the widest gaps. It stops early rather than put two
// stones side by side.
std::vector<Point> FreeHandicap(int size, int stones);

}  // namespace qiyuan::inline QIYUAN_ISA::go
