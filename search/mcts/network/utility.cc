#include "search/mcts/network/utility.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace qiyuan {
namespace {

// From -1 to 1. An uncertain margin flattens the curve, as averaging over it would.
float Saturated(float margin, float scale, float stdev) {
  return 2 / std::numbers::pi_v<float> * std::atan(margin / std::hypot(scale, 0.8F * stdev));
}

// The fourth root of the chance that a child is no worse than its siblings, by Student's t.
float Credence(float utility_above_mean, float weight) {
  const float t = utility_above_mean * std::sqrt(1.5F * std::sqrt(weight));
  return std::sqrt(std::sqrt(0.5001F + 0.5F * t / std::sqrt(t * t + 2)));
}

}  // namespace

Utility::Utility(const Tuning::Network& tuning, float scale, float root_margin)
    : tuning_(&tuning),
      scale_(scale),
      centre_(root_margin - std::clamp(0.2F * root_margin, -0.75F * scale, 0.75F * scale)) {}

Utility Utility::Turned() const {
  Utility turned = *this;
  turned.centre_ = -centre_;
  return turned;
}

float Utility::OfMargin(float margin, float stdev) const {
  return tuning_->static_score_utility * Saturated(margin, 2 * scale_, stdev) +
         tuning_->dynamic_score_utility * Saturated(margin - centre_, 0.75F * scale_, stdev);
}

float Utility::Of(const Outlook& outlook) const {
  return 2 * outlook.win_rate - 1 + OfMargin(outlook.margin, outlook.MarginStdev());
}

float Utility::Radius() const {
  return 1 + tuning_->static_score_utility + tuning_->dynamic_score_utility;
}

float Utility::GainOf(float points, const Outlook& outlook) const {
  const float stdev = outlook.MarginStdev();
  return OfMargin(outlook.margin + points, stdev) - OfMargin(outlook.margin, stdev);
}

float Utility::WeightOf(const Outlook& outlook, float win_rate_error, float margin_error) const {
  constexpr float kUsualError = 0.25F;
  constexpr float kMostWeight = 8;
  if (win_rate_error < 0) return 1;
  const float error = 2 * win_rate_error + std::abs(GainOf(margin_error, outlook));
  return kUsualError / (error + kUsualError / kMostWeight);
}

Estimate Combine(const Estimate& own, std::span<const Estimate* const> children) {
  if (children.empty()) return own;
  float weight = 0;
  float mean = 0;
  for (const Estimate* child : children) {
    weight += child->weight;
    mean += child->weight * child->utility;
  }
  mean /= weight;
  const auto credited = [&](const Estimate* child) {
    return child->weight * Credence(mean - child->utility, child->weight);
  };
  float credit = 0;
  for (const Estimate* child : children) credit += credited(child);

  Estimate total = {.weight = own.weight + weight};
  const auto add = [&](const Estimate& part, float part_weight, bool is_turned) {
    const float share = part_weight / total.weight;
    total.outlook.Add(is_turned ? part.outlook.Turned() : part.outlook, share);
    total.visits += part.visits;
    total.weight_squares +=
        part.weight_squares * (part_weight / part.weight) * (part_weight / part.weight);
    total.utility += share * (is_turned ? -part.utility : part.utility);
    total.utility_squared += share * part.utility_squared;
  };
  add(own, own.weight, false);
  for (const Estimate* child : children) add(*child, credited(child) * weight / credit, true);
  return total;
}

bool HasHope(const Estimate& total, const Estimate& lost) {
  constexpr float kHopeless = 0.01F;
  return total.outlook.win_rate * total.weight > kHopeless * (total.weight - lost.weight);
}

NetworkPuct::NetworkPuct(const Tuning::Network& tuning, const Estimate& own, const Estimate& total,
                         float tried_share, bool is_root) {
  // Exploration grows with the spread of the utilities below, taken to be this at first.
  constexpr float kUsualStdev = 0.4F;
  constexpr float kUsualStdevWeight = 2;
  constexpr float kWeightAtWhichItGrows = 500;
  const float variance = std::max(0.0F, total.utility_squared - total.utility * total.utility);
  const float stdev =
      std::sqrt((kUsualStdev * kUsualStdev * kUsualStdevWeight + variance * total.weight) /
                (kUsualStdevWeight + std::max(0.0F, total.weight - 1)));
  const float below = total.weight - own.weight;
  exploration_ = (tuning.cpuct + tuning.cpuct_log * std::log1p(below / kWeightAtWhichItGrows)) *
                 std::sqrt(below + 0.01F) * (0.15F + 0.85F * stdev / kUsualStdev);
  // First-play urgency starts from the network's own view, and follows the search's as more of the
  // policy is tried.
  untried_utility_ =
      std::lerp(own.utility, total.utility, std::min(1.0F, tried_share * tried_share)) -
      (is_root ? tuning.root_fpu_reduction : tuning.fpu_reduction) * std::sqrt(tried_share);
}

float NetworkPuct::Of(float prior, float utility, float weight, int passing) const {
  constexpr float kLoss = -1.4F;
  if (passing > 0) utility += (kLoss - utility) * passing / (passing + std::max(0.25F, weight));
  return utility + exploration_ * prior / (1 + weight + passing);
}

float DoubtOf(const Tuning::Network& tuning, const Estimate& estimate, float radius) {
  if (estimate.visits == 0) return 2 * radius * tuning.lcb_stdevs;
  const float samples = estimate.weight * estimate.weight / estimate.weight_squares;
  const float variance =
      std::max(0.0F, estimate.utility_squared - estimate.utility * estimate.utility);
  // A few samples may agree by luck, so they are taken to vary nearly as much as they could.
  const float feared = radius * radius / (1 + samples * samples * samples);
  return tuning.lcb_stdevs * std::sqrt((variance + feared) / samples);
}

}  // namespace qiyuan
