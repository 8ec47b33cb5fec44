#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "eval/shogi/standard_network.h"
#include "eval/shogi/state.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Evaluates with the user's standard network if there is one. Otherwise it is the hand-made
// evaluation, and what our own network has learned that it misses.
class Evaluator {
 public:
  static constexpr float kWinScale = 600;
  static constexpr char kImportedFile[] = "nn.bin";

  static const Recipe& TrainingRecipe();
  static Description Describe(const State& state, int symmetry);
  void UseWeights(const std::shared_ptr<const qiyuan::Weights>& weights);

  absl::Status ImportNetwork(absl::string_view bytes);
  void SetImportedDivisor(int divisor) { divisor_ = divisor; }

  Score Evaluate(const State& state);
  // "evaluation": that for the side to move, and a standard network's in its own units.
  std::optional<std::string> Opinion(const Position& position, const std::string& question,
                                     Rng& rng);

 private:
  Score OwnValue(const State& state);

  Network network_{SharedWeights<Evaluator>(), TrainingRecipe()};
  std::array<Viewpoint, 2> seen_;
  std::optional<StandardNetwork> imported_;
  int divisor_ = 16;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
