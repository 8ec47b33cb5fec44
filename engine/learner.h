#pragma once

#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "engine/game.h"
#include "eval/learn/knowledge.h"

namespace qiyuan {

// One position, as training sees it.
struct Lesson {
  // Nothing where the evaluation would not be trusted: in danger, or before a forcing move.
  std::optional<Description> value = {};
  // Where the order of moves is learned: the candidates, the best one first.
  std::vector<Description> moves = {};
};

// Describes the positions of one game for `qiyuan train`. One thread at a time may call it.
class Learner {
 public:
  virtual ~Learner() = default;

  virtual const Recipe& recipe() const = 0;
  virtual bool LearnsValues() const = 0;
  // For these two, the move is legal in `game`, which is not over.
  virtual Lesson Describe(const Game& game, absl::string_view best_move, int symmetry) = 0;
  virtual std::vector<PatternKey> PatternsOf(const Game& game, absl::string_view move) = 0;
};

}  // namespace qiyuan
