// For checking that a game evaluates as it tells training that it does.

#pragma once

#include <algorithm>
#include <memory>

#include "eval/learn/knowledge.h"
#include "gtest/gtest.h"
#include "search/defaults.h"

namespace qiyuan::testing {

inline std::shared_ptr<const Weights> RandomWeights(const TrainingSettings& training) {
  Rng rng(1);
  const auto random = [&](int count, int largest) {
    std::vector<std::int16_t> numbers(count);
    for (std::int16_t& number : numbers) number = rng.Below(2 * largest + 1) - largest;
    return numbers;
  };
  const ModelShape& shape = training.shape;
  return std::make_shared<Weights>(
      Weights{.layout = training.layout(),
              .width = shape.width,
              .table = random(shape.terms, 30),
              .rows = random((shape.inputs + 1) * shape.width, 60),
              .outputs = random(shape.buckets * 2 * shape.width, 127)});
}

inline int TableSum(const FeatureVector& description, const Weights& weights) {
  int sum = 0;
  for (const Term term : description.terms) sum += weights.table[term.index()] * term.count();
  return sum;
}

inline double PlainSum(const FeatureVector& description, const Weights& weights,
                       const TrainingSettings& training) {
  double sum = description.base + 1.0 * TableSum(description, weights) / training.value_unit;
  for (int side = 0; side < 2; ++side) {
    for (int unit = 0; unit < weights.width; ++unit) {
      double hidden = weights.rows[training.shape.inputs * weights.width + unit];
      for (const Input input : description.inputs[side]) {
        hidden += weights.rows[input * weights.width + unit];
      }
      hidden = std::clamp(hidden / Weights::kHiddenOne, 0.0, 1.0);
      sum += hidden * hidden * training.scale / Weights::kOutputOne *
             weights.outputs[(2 * description.bucket + side) * weights.width + unit];
    }
  }
  return sum;
}

// One knowledge object sees all the positions in turn, so this also tests what it keeps up to date.
template <LearnsValues K>
void ExpectEvaluationIsItsDescription(const std::vector<PositionOf<K>>& positions,
                                      double rounding) {
  const TrainingSettings& training = K::DefaultTraining();
  const auto weights = RandomWeights(training);
  K knowledge;
  knowledge.UseWeights(weights);
  int learned = 0;
  for (const PositionOf<K>& position : positions) {
    const StateOf<K> state = MakeState(knowledge, position);
    const FeatureVector description = knowledge.Describe(state, 0);
    const Score value = knowledge.Evaluate(state);
    ASSERT_NEAR(value, PlainSum(description, *weights, training), rounding);
    learned += value != description.base;
  }
  EXPECT_GT(learned, 20);
}

}  // namespace qiyuan::testing
