// What calls and passes say about the hidden hands.

#pragma once

#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// One of a few deals that fit the view, chosen by how well they explain the calls and passes.
Position PlausibleDeal(const View& view, Rng& rng);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
