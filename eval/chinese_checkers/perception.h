#pragma once

#include <memory>
#include <optional>
#include <span>

#include "eval/chinese_checkers/standings.h"
#include "eval/learn/actor_critic.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// What the actor and the critic of Chinese checkers are shown. They play for the margin, which
// tells more than the result does and still counts when a race is as good as decided.
class Perception {
 public:
  using World = Position;

  static constexpr float kLargestPayoff = 1;
  // The score of a critic's lead of 1: six moves.
  static constexpr float kLeadScore = 720;

  explicit Perception(const Weights& weights) : formation_(std::make_shared<Formation>(weights)) {}

  const Formation& formation() const { return *formation_; }

  // After a few random moves.
  static World StartWorld(Position position, Rng& rng);
  // The moves that lose no ground, or all if there is none.
  static void ListChoices(const World& world, MoveList& moves);
  static void DescribeChoices(const World& world, std::span<const Move> moves, Choice& choice);
  void DescribeOutlook(const World& world, Seat seat, Choice& choice);
  static float Payoff(const World& world, Seat seat);

 private:
  std::shared_ptr<const Formation> formation_;
  std::optional<Standings> latest_;  // Search asks about each seat in turn.
};

using Agent = ActorCritic<Perception>;

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
