// For checking that a game evaluates as it tells training that it does.

#pragma once

#include <algorithm>
#include <memory>

#include "eval/learn/knowledge.h"
#include "gtest/gtest.h"
#include "search/defaults.h"

namespace qiyuan::testing {

inline std::shared_ptr<const Weights> RandomWeights(const Recipe& recipe) {
  Rng rng(1);
  const auto random = [&](int count, int largest) {
    std::vector<std::int16_t> numbers(count);
    for (std::int16_t& number : numbers) number = rng.Below(2 * largest + 1) - largest;
    return numbers;
  };
  const ModelShape& shape = recipe.shape;
  return std::make_shared<Weights>(
      Weights{.layout = recipe.layout(),
              .width = shape.width,
              .table = random(shape.terms, 30),
              .rows = random((shape.inputs + 1) * shape.width, 60),
              .outputs = random(shape.buckets * 2 * shape.width, 127)});
}

inline int TableSum(const Description& description, const Weights& weights) {
  int sum = 0;
  for (const Term term : description.terms) sum += weights.table[term.index()] * term.count();
  return sum;
}

inline double PlainSum(const Description& description, const Weights& weights,
                       const Recipe& recipe) {
  double sum = description.base + 1.0 * TableSum(description, weights) / recipe.value_unit;
  for (int side = 0; side < 2; ++side) {
    for (int unit = 0; unit < weights.width; ++unit) {
      double hidden = weights.rows[recipe.shape.inputs * weights.width + unit];
      for (const Input input : description.inputs[side]) {
        hidden += weights.rows[input * weights.width + unit];
      }
      hidden = std::clamp(hidden / Weights::kHiddenOne, 0.0, 1.0);
      sum += hidden * hidden * recipe.scale / Weights::kOutputOne *
             weights.outputs[(2 * description.bucket + side) * weights.width + unit];
    }
  }
  return sum;
}

// One knowledge object sees all the positions in turn, so this also tests what it keeps up to date.
template <LearnsValues K>
void ExpectEvaluationIsItsDescription(const std::vector<PositionOf<K>>& positions,
                                      double rounding) {
  const Recipe& recipe = K::TrainingRecipe();
  const auto weights = RandomWeights(recipe);
  K knowledge;
  knowledge.UseWeights(weights);
  int learned = 0;
  for (const PositionOf<K>& position : positions) {
    const StateOf<K> state = MakeState(knowledge, position);
    const Description description = knowledge.Describe(state, 0);
    const Score value = knowledge.Evaluate(state);
    ASSERT_NEAR(value, PlainSum(description, *weights, recipe), rounding);
    learned += value != description.base;
  }
  EXPECT_GT(learned, 20);
}

}  // namespace qiyuan::testing
