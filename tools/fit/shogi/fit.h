#pragma once

#include <ostream>
#include <vector>

#include "eval/shogi/weights.h"
#include "tools/fit/shogi/self_play.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Logistic regression by Adam, starting from kWeights. The last twentieth of the samples is held
// out, and the error on it goes to `log`.
Weights FitWeights(const std::vector<Sample>& samples, int epochs, std::ostream& log);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
