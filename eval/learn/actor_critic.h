#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

#include "eval/learn/choice.h"
#include "eval/learn/weights.h"
#include "rules/outcome.h"

namespace qiyuan {

// An agent (search/mcts/rollouts/knowledge.h) made of two networks. A game's Perception lists the
// choices, says what each network is shown, starts worlds and pays out. One thread may use it.
template <typename Perception>
class ActorCritic : public Perception {
 public:
  using World = typename Perception::World;

  explicit ActorCritic(const std::shared_ptr<const Weights>& weights)
      : Perception(*weights), weights_(weights) {}

  bool IsTrained() const { return weights_->actor.shape.width > 0; }
  // What the last call of either network was shown.
  const Choice& shown() const { return shown_; }

  void RateChoices(const World& world, std::span<const typename World::Move> moves,
                   std::span<float> logits) {
    this->DescribeChoices(world, moves, shown_);
    Rate(weights_->actor, shown_, 1, logits);
  }

  float Outlook(const World& world, Seat seat) {
    return Perception::kLargestPayoff * std::tanh(Lead(world, seat));
  }
  // The same as an evaluation, in a game that gives the score of a lead of 1.
  Score ScoreFor(const World& world, Seat seat) {
    constexpr float kLargest = kMaxEvaluation;
    const float score = Perception::kLeadScore * Lead(world, seat);
    return static_cast<Score>(std::lrint(std::clamp(score, -kLargest, kLargest)));
  }

 private:
  // The critic's value before it is squashed.
  float Lead(const World& world, Seat seat) {
    // Below 1, so that the steps of 8-bit weights are fine enough.
    constexpr float kUnit = 0.5F;
    this->DescribeOutlook(world, seat, shown_);
    float lead = 0;
    Rate(weights_->critic, shown_, kUnit, {&lead, 1});
    return lead;
  }

  std::shared_ptr<const Weights> weights_;
  Choice shown_;
};

}  // namespace qiyuan
