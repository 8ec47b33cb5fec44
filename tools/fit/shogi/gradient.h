#pragma once

#include <array>

#include "eval/shogi/weights.h"
#include "tools/fit/shogi/self_play.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr int kWeightCount = sizeof(Weights) / sizeof(Weight);

// A number for each member of Weights, in their order.
using Vector = std::array<float, kWeightCount>;

// Each adds the gradient of a cross-entropy, and returns an error to report.

// Between the evaluation and the sample's win rate. Returns the squared error.
float LearnValue(const Sample& sample, const Vector& weights, Vector& gradient);
// Between the policy and the sample's move, if that is quiet. Returns the surprise, in nats.
float LearnPolicy(const Sample& sample, const Vector& weights, Vector& gradient);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
