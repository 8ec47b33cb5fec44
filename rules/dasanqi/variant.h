#pragma once

#include <cstdint>

#include "rules/dasanqi/grid.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// The rules that options can change. The defaults are Da San Qi's.
struct Variant {
  Grid grid = Grid(/*diagonals=*/true);
  std::uint16_t quiet_limit = 100;  // Plies without a removal that draw; 0 for no limit.
  std::uint8_t stones = 12;         // For each side.
  std::uint8_t min_stones = 1;      // A side with fewer, on the board and in hand, has lost.
  std::uint8_t first_stepper = 1;   // The seat that opens the moving phase.
  bool blocks = true;               // A point emptied while placing stays shut until that ends.
  bool removal_per_mill = true;     // Otherwise a move removes one stone at most.
  bool mills_protect = false;
  bool flying = false;
  bool stuck_passes = false;  // Otherwise a side without a step loses.
  bool repetition_draws = true;
};

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
