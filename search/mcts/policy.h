// The formulas of MCTS: priors, PUCT, and the rewards at a leaf.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "search/defaults.h"
#include "search/mcts/knowledge.h"
#include "search/mcts/tree.h"

namespace qiyuan {

template <Knowledge K>
using NodeOf = MctsNode<MoveOf<K>, HasSecrets<PositionOf<K>>>;

template <Knowledge K>
using Priors = std::array<float, MoveListOf<K>::kCapacity>;

// They sum to 1. Without the game's own, the move ranked n-th weighs 1 / (n + 1).
template <Knowledge K>
void ComputePriors(K& knowledge, StateOf<K>& state, const MoveListOf<K>& moves, Priors<K>& priors) {
  const std::span<float> weights(priors.data(), moves.size());
  if constexpr (HasPriors<K>) {
    knowledge.WeighMoves(state, std::span<const MoveOf<K>>(moves.begin(), moves.end()), weights);
  } else {
    std::array<int, MoveListOf<K>::kCapacity> orders;
    for (int i = 0; i < moves.size(); ++i) orders[i] = OrderOf(knowledge, state, moves[i]);
    for (int i = 0; i < moves.size(); ++i) {
      const auto ahead = std::count_if(orders.begin(), orders.begin() + moves.size(),
                                       [&](int order) { return order > orders[i]; });
      weights[i] = 1 / static_cast<float>(ahead + 2);
    }
  }
  const float scale = 1 / std::accumulate(weights.begin(), weights.end(), 0.0F);
  for (float& weight : weights) weight *= scale;
}

// PUCT (Rosin, 2011) over a value blended with RAVE's (Gelly and Silver, 2011).
template <Knowledge K>
class Puct {
 public:
  // `value` is the mover's at the parent.
  Puct(const Tuning::Mcts& tuning, float value, std::uint32_t visits, std::size_t children)
      : tuning_(tuning),
        children_(static_cast<float>(children)),
        untried_value_(value - tuning_.fpu_reduction),
        exploration_(tuning_.cpuct * std::sqrt(static_cast<float>(visits) + 1)) {}

  float OfUntried(float prior) const { return untried_value_ + exploration_ * prior; }

  float Of(const NodeOf<K>& child, float prior) const {
    const auto finished = static_cast<float>(child.value.count);
    const float visits = finished + static_cast<float>(child.passing);
    float weight = visits;
    float sum = finished * child.value.mean;
    if constexpr (HasRave<K>) {
      const auto seen = static_cast<float>(child.rave.count);
      const float rave_weight = seen * tuning_.rave_equivalence / (seen + tuning_.rave_equivalence);
      weight += rave_weight + tuning_.prior_visits;
      sum += rave_weight * child.rave.mean + tuning_.prior_visits * FirstGuess(prior);
    }
    const float value = weight > 0 ? sum / weight : untried_value_;
    return value + exploration_ * prior / (1 + visits);
  }

 private:
  // A young node's RAVE values are noisier than the exploration term is large, so the prior has
  // to enter the value itself. The lean runs from -1/2 to 1, and is 0 for an average prior.
  float FirstGuess(float prior) const {
    const float ratio = prior * children_;
    return untried_value_ + tuning_.prior_lean * (ratio - 1) / (ratio + 2);
  }

  Tuning::Mcts tuning_;
  float children_;
  float untried_value_;
  float exploration_;
};

inline Rewards RewardsOf(Outcome outcome) {
  Rewards rewards;
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    rewards[seat] = outcome.IsDraw() ? 0.5F : outcome.WonBy(seat) ? 1.0F : 0.0F;
  }
  return rewards;
}

// `rate` for the side of `seat`, and the rest for everyone else.
template <GameState S>
Rewards RewardsForSide(const S& state, Seat seat, float rate) {
  Rewards rewards{};
  for (Seat other = 0; other < state.Seats(); ++other) {
    rewards[other] = Allied(state, seat, other) ? rate : 1 - rate;
  }
  return rewards;
}

// The worth of the state at which a simulation ends.
template <Knowledge K>
Rewards LeafRewards(K& knowledge, const StateOf<K>& state, [[maybe_unused]] Outcome outcome) {
  if constexpr (HasRewards<K>) {
    return knowledge.Reward(state);
  } else {
    if (outcome.finished) return RewardsOf(outcome);
    if constexpr (HasSeatEvaluation<K>) {
      Rewards rewards{};
      for (Seat seat = 0; seat < state.Seats(); ++seat) {
        rewards[seat] = WinRate(knowledge.EvaluateFor(state, seat), K::kTuning.win_scale);
      }
      return rewards;
    } else {
      return RewardsForSide(state, state.ToMove(),
                            WinRate(knowledge.Evaluate(state), K::kTuning.win_scale));
    }
  }
}

}  // namespace qiyuan
