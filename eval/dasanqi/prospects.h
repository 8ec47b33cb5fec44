#pragma once

#include "rules/dasanqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// The mills that one side has and can make.
struct Prospects {
  Prospects(const Position& position, Seat seat)
      : stones(position.Stones(seat)),
        closings(position.grid().ClosingsOf(stones)),
        in_mills(stones & closings.Any()),
        reachable(position.grid().Reachable(closings, stones)),
        threats((position.IsPlacing() || position.Flies(seat) ? closings.Any() : reachable) &
                position.Free()) {}

  Points stones;
  Closings closings;
  Points in_mills;
  Points reachable;  // Where a step would close a mill, were the point free.
  Points threats;    // Where the side's next move can close one.
};

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
