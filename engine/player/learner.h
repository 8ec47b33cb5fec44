#pragma once

#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "eval/learn/knowledge.h"

namespace qiyuan {

// One position, as training sees it.
struct TrainingSample {
  // Nothing where the evaluation would not be trusted: in check, or before a forcing move.
  std::optional<FeatureVector> value = {};
  // Where the order of moves is learned: the candidates, the best one first.
  std::vector<FeatureVector> moves = {};
};

// Describes the positions of one game for `qiyuan train`. One thread at a time may call it.
class Learner {
 public:
  virtual ~Learner() = default;

  virtual const TrainingSettings& training() const = 0;
  virtual bool LearnsValues() const = 0;
  // For these two, the move is legal in `game`, which is not over.
  virtual TrainingSample Describe(const Game& game, absl::string_view best_move, int symmetry) = 0;
  virtual std::vector<PatternKey> PatternsOf(const Game& game, absl::string_view move) = 0;
};

}  // namespace qiyuan
