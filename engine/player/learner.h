#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "engine/player/episode.h"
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
  // The game is not over. A best move that is not legal counts as unknown. The symmetry and the
  // rivals are drawn at random.
  virtual TrainingSample Describe(const Game& game, absl::string_view best_move,
                                  const TrainingSettings& training, Rng& rng) = 0;
  // Up to so many different moves, each drawn by its prior from those that are left.
  virtual std::vector<std::string> DrawMoves(const Game& game, int count, Rng& rng) = 0;
  // The move is legal.
  virtual std::vector<PatternKey> PatternsOf(const Game& game, absl::string_view move) = 0;

  virtual void UseWeights(const std::shared_ptr<const Weights>& weights) = 0;
  // If the game has an agent: adds a game that it plays against itself. The spec is a valid one.
  virtual void Practise(const GameSpec& spec, const TrainingSettings& training, Rng& rng,
                        Experience& experience) = 0;
};

}  // namespace qiyuan
