// From one game that an agent plays against itself to the gradients of its networks.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/learn/choice.h"
#include "eval/learn/knowledge.h"

namespace qiyuan {

// Sets of inputs, each with the slope of the loss at the network's output for it.
struct Nudges {
  struct Nudge {
    std::size_t end;  // Of its inputs, which follow those of the one before.
    int bucket;
    float slope;
  };

  void Add(const Choice& choice, int option, float slope);

  std::vector<Input> inputs;
  std::vector<Nudge> list;
};

struct Experience {
  // Sums, to show how the training goes.
  struct Tally {
    void operator+=(const Tally& more);

    std::int64_t games = 0;
    std::int64_t draws = 0;
    std::int64_t decisions = 0;
    double entropy = 0;
    double squared_error = 0;  // Of the critic.
  };

  void Clear();

  Nudges actor;
  Nudges critic;
  std::vector<Question> questions;
  Tally tally;
};

// Advantage actor-critic with generalised advantage estimation (Schulman and others, 2016). Each
// seat's decisions form a chain of their own, so there may be any number of sides.
class Episode {
 public:
  struct Judgement {
    Seat seat;
    float value;
    float stake;
  };

  Episode(const TrainingSettings::Practice& settings, Experience& experience)
      : settings_(settings), experience_(experience) {}

  // The critic's opinion for the mover, and then the actor's choice.
  void AddOutlook(const Choice& shown, const Judgement& outlook);
  void AddDecision(const Choice& shown, std::span<const float> chances, int chosen, Rng& rng);
  // The critic's opinion for a seat that waits.
  void AddOnlooker(const Choice& shown, const Judgement& outlook);
  // With each seat's payoff.
  void Finish(std::span<const Judgement> payoffs);

 private:
  struct Moment {
    Judgement outlook;
    bool is_decision;
    std::size_t critic;  // Its nudge.
    std::size_t actor;   // Its first nudge.
  };

  const TrainingSettings::Practice& settings_;
  Experience& experience_;
  std::vector<Moment> moments_;
  std::vector<float> per_advantage_;  // What a unit of it adds to each of the actor's slopes.
};

}  // namespace qiyuan
