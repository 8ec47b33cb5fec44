#pragma once

#include <span>

#include "eval/junqi/deployer.h"
#include "eval/junqi/world.h"
#include "eval/learn/actor_critic.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// What the actor and the critic of `junqi` and `junqi4` are shown, and what their table is asked.
class Perception {
 public:
  using World = junqi::World;

  static constexpr float kLargestPayoff = 1;

  explicit Perception(const Weights& weights) : habits_(weights), deployer_(weights) {}

  const Habits& habits() const { return habits_; }
  const Deployer& deployer() const { return deployer_; }

  // Deploys all armies.
  World StartWorld(Position position, Rng& rng) const;
  static void ListChoices(const World& world, Position::MoveList& moves) {
    world.GenerateMoves(moves);
  }
  static void DescribeChoices(const World& world, std::span<const Move> moves, Choice& choice);
  // The seat is the one to move.
  static void DescribeOutlook(const World& world, Seat seat, Choice& choice);
  static float Payoff(const World& world, Seat seat);

  // During a game: what kind is that enemy piece? After it: which side's deployment has won?
  static Question QuestionOn(const World& world, Rng& rng);

 private:
  Habits habits_;
  Deployer deployer_;
};

using Agent = ActorCritic<Perception>;

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
