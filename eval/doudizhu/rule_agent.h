#pragma once

#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// The `rule` baseline, which plays as RLCard's rule agent is described to. It is a yardstick, so
// it must never change. The view's own seat is to move.
Move RuleAgentMove(const View& view, Rng& rng);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
