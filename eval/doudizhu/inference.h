// What the other seats' calls and plays say about the hidden hands.

#pragma once

#include <optional>
#include <vector>

#include "eval/doudizhu/perception.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// Draws deals that fit a view, each as often as the actor, holding those cards, would have made the
// moves that were heard. It is a Markov chain (Metropolis and Hastings), so a deal is often the
// same as the one before it.
class Inference {
 public:
  explicit Inference(const View& view);

  // After so many steps of the chain.
  World Draw(int steps, Agent& agent, Rng& rng);

 private:
  // A move of a seat whose cards are hidden.
  struct Evidence {
    Table table;
    Memory memory;
    Move move;
    Hands played_since = {};
  };

  // It gives up, with 0, once the product is below `least`.
  double Likelihood(const Position& deal, double least, Agent& agent) const;

  View view_;
  Memory memory_;
  std::vector<Evidence> evidence_;  // The latest first.
  std::optional<Position> deal_;
  double likelihood_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
