#pragma once

#include "rules/junqi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// In the flip game a flag falls only after all its mines, which makes them and engineers dearer.
inline constexpr PerKind<int> kFlipValues = {1100, 750, 480, 310, 200, 130,
                                             85,   60,  200, 200, 450, 600};

constexpr int FlipGain(Kind attacker, Kind defender) {
  return Gain(FightOf(attacker, defender), kFlipValues[attacker], kFlipValues[defender]);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
