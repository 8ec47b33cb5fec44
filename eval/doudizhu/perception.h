#pragma once

#include <span>

#include "eval/doudizhu/policy.h"
#include "eval/doudizhu/world.h"
#include "eval/learn/actor_critic.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// What dou dizhu's actor and critic are shown. They correct the hand-made policy and evaluation.
class Perception {
 public:
  using World = doudizhu::World;

  static constexpr float kLargestPayoff = 2;

  explicit Perception(const Weights& weights) : policy_(weights) {}

  Policy& policy() { return policy_; }

  static World StartWorld(const Position& deal, Rng& /*rng*/) { return World(deal); }
  void ListChoices(const World& world, MoveList& moves) { policy_.ListCandidates(world, moves); }
  void DescribeChoices(const World& world, std::span<const Move> moves, Choice& choice);
  // The seat is the one to move.
  void DescribeOutlook(const World& world, Seat seat, Choice& choice);

  static float Payoff(const World& world, Seat seat);
  static float Stake(const World& world, Seat seat);

 private:
  void DescribeCalls(const World& world, std::span<const Move> calls, Choice& choice);
  void DescribePlay(const Policy::Turn& turn, Move move, Choice& choice);

  Policy policy_;
};

using Agent = ActorCritic<Perception>;

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
