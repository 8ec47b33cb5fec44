#pragma once

#include "rules/junqi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// The plain value of each piece in the games with deployed armies.
inline constexpr PerKind<int> kValues = {1000, 700, 480, 320, 210, 140, 95, 65, 150, 110, 380, 600};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
