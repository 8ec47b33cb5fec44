#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/player/episode.h"
#include "tools/train/fit/model.h"

namespace qiyuan::train {

// An actor, its critic and the game's table, while they learn by reinforcement.
class AgentFitter {
 public:
  // The settings give the networks' shapes, and outlive this.
  AgentFitter(const TrainingSettings& training, const Weights& start, std::uint64_t seed,
              int threads);

  // One step for each of the three.
  void Learn(std::span<const Experience> batch, float pace);
  Weights Result() const;

 private:
  // A network of one view, without a table.
  class Part {
   public:
    Part(const TrainingSettings::Practice::Part& part, const NetworkWeights& start, Rng rng,
         int threads);

    void Learn(std::span<const Experience> batch, Nudges Experience::*nudges, float pace);
    NetworkWeights Result() const { return model_.Result().network; }

   private:
    const TrainingSettings training_;
    Model model_;
    std::vector<Example> examples_;
  };

  Part actor_;
  Part critic_;
  Model table_;
  const PatternTerms no_patterns_;
  ExampleStore questions_;
};

}  // namespace qiyuan::train
