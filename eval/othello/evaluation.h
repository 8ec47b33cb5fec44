#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "eval/learn/knowledge.h"
#include "eval/othello/patterns.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// The expected final margin: a weight for each pattern's code, for each side's number of moves and
// for the number of empty squares, from a table for the stage of the game.
class Evaluator {
 public:
  static const TrainingSettings& DefaultTraining();
  static FeatureVector Describe(const Board& board);

  explicit Evaluator(const std::shared_ptr<const Weights>& weights);

  // For the mover, on the scale of scale.h. The game may be over.
  Score Evaluate(const Board& board) const;

 private:
  const Patterns& patterns_ = Patterns::Get();
  std::vector<std::vector<std::int16_t>> stages_;  // By stage and slot.
};

// The standard deviation of a search to `depth` from a shallower one, as measured on self-play
// positions. It is smaller early in the game.
constexpr Score ProbCutSigma(int empties, int depth, int shallow_depth) {
  return (260 + 35 * (depth - shallow_depth)) * std::clamp(60 - empties, 10, 26) / 26;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
