#include "tools/train/fit/agent_fitter.h"

#include <algorithm>
#include <utility>

namespace qiyuan::train {
namespace {

// No prior draws the numbers back: every game is new, so there is nothing to overfit.
Step FreeStep(float pace) { return {.pace = pace, .share = 0, .done = 0}; }

Model NewModel(const TrainingSettings& training, const Weights& start, Rng rng, int threads) {
  return Model({training, start, start, rng.Next(), threads});
}

Weights OnlyNetwork(const NetworkWeights& network, const NetworkShape& wanted) {
  return {.network = network.shape.width <= wanted.width ? network : NetworkWeights()};
}

}  // namespace

AgentFitter::Part::Part(const TrainingSettings::Practice::Part& part, const NetworkWeights& start,
                        Rng rng, int threads)
    : training_({.name = "", .shape = part.shape, .network = part.network}),
      model_(NewModel(training_, OnlyNetwork(start, part.network), rng, threads)) {}

void AgentFitter::Part::Learn(std::span<const Experience> batch, Nudges Experience::*nudges,
                              float pace) {
  examples_.clear();
  for (const Experience& experience : batch) {
    const auto& [inputs, list] = experience.*nudges;
    for (std::size_t first = 0; const auto [end, bucket, slope] : list) {
      const std::span<const Input> own(&inputs[first], end - first);
      examples_.push_back({.inputs = {own}, .slope = slope, .bucket = bucket});
      first = end;
    }
  }
  std::vector<const Example*> pointers(examples_.size());
  std::ranges::transform(examples_, pointers.begin(), [](const Example& one) { return &one; });
  model_.Learn(pointers, FreeStep(pace));
}

AgentFitter::AgentFitter(const TrainingSettings& training, const Weights& start, std::uint64_t seed,
                         int threads)
    : actor_(training.practice.actor, start.actor, Rng(seed), threads),
      critic_(training.practice.critic, start.critic, Rng(~seed), threads),
      table_(NewModel(training, start, Rng(seed), threads)),
      questions_(std::size_t{4} << 20, {}, no_patterns_) {}

void AgentFitter::Learn(std::span<const Experience> batch, float pace) {
  actor_.Learn(batch, &Experience::actor, pace);
  critic_.Learn(batch, &Experience::critic, pace);
  questions_.Clear();
  for (const Experience& experience : batch) {
    for (const Question& question : experience.questions)
      questions_.Add({.moves = question}, std::nullopt);
  }
  if (!questions_.examples().empty()) table_.Learn(questions_.examples(), FreeStep(pace));
}

Weights AgentFitter::Result() const {
  Weights weights = table_.Result();
  weights.actor = actor_.Result();
  weights.critic = critic_.Result();
  return weights;
}

}  // namespace qiyuan::train
