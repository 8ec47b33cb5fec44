#pragma once

#include <string>

#include "eval/shogi/weights.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// The text of eval/shogi/weights.cc.
std::string WeightsSource(const Weights& weights);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
