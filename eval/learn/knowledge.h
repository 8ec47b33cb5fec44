// What a game gives `qiyuan train`, and takes back from it.

#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "eval/learn/weights.h"
#include "search/knowledge.h"

namespace qiyuan {

// A weight of the table, and how many times it counts.
class Term {
 public:
  Term(int index, int count) : bits_(count * (1 << kIndexBits) + index) {
    assert(this->index() == index && this->count() == count);
  }

  int index() const { return bits_ & ((1 << kIndexBits) - 1); }
  int count() const { return bits_ >> kIndexBits; }

 private:
  static constexpr int kIndexBits = 21;

  std::int32_t bits_;
};

// What an evaluation is the sum of, for the seat to move.
struct FeatureVector {
  Score base = 0;  // The part that is not learned.
  std::vector<Term> terms = {};
  std::array<std::vector<Input>, 2> inputs = {};  // Those that are on: the mover's view first.
  // In a network by point: the inputs of one point after another, with the mover's numbers first.
  std::vector<PointInputs> points = {};
  std::array<int, 2> kings = {};  // Each view's king bucket.
  int bucket = 0;
  MoveOutputs outputs = {};  // Of a move, in a network with a policy head.
  // Of a move. There are too many for a weight each, so only those often played get one.
  std::vector<PatternKey> patterns = {};
};

template <typename K>
concept Learns = requires(K& knowledge, std::shared_ptr<const Weights> weights) {
  { K::DefaultTraining() } -> std::same_as<const TrainingSettings&>;
  knowledge.UseWeights(weights);
};

// Evaluate is the sum that Describe lists, but for rounding, and without the base and the terms if
// the network is alone. `symmetry` is below TrainingSettings::symmetries.
template <typename K>
concept LearnsValues = Learns<K> && requires(K& knowledge, const StateOf<K>& state, int symmetry) {
  { knowledge.Describe(state, symmetry) } -> std::same_as<FeatureVector>;
};

// The order of moves, but for forcing ones, is learned: the higher a move's sum, the likelier it is
// to be best.
template <typename K>
concept LearnsMoves = Learns<K> && requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { knowledge.DescribeMove(state, move) } -> std::same_as<FeatureVector>;
};

// A network can give the order of moves that are not forcing.
template <typename K>
concept HasPolicyHead = LearnsValues<K> && requires(const StateOf<K>& state, MoveOf<K> move) {
  { K::PolicyOutputs(state, move, /*symmetry=*/0) } -> std::same_as<MoveOutputs>;
};

// All that a network needs which is alone, at less cost than Describe.
template <typename K>
concept DescribesInputs = LearnsValues<K> && requires(const StateOf<K>& state) {
  { K::DescribeInputs(state, /*symmetry=*/0) } -> std::same_as<FeatureVector>;
};

// A network can be by point. A move's first policy output is then its point's place in this list.
template <typename K>
concept LearnsByPoint = HasPolicyHead<K> && requires(const StateOf<K>& state) {
  { K::DescribePoints(state) } -> std::same_as<std::vector<PointInputs>>;
};

// The alternatives of a question that the table answers by softmax, the right one first.
using Question = std::vector<FeatureVector>;

// An agent's table learns from its games too. This is asked now and then, and at the end of each.
template <typename A>
concept AsksQuestions = requires(A& agent, const typename A::World& world, Rng& rng) {
  { agent.QuestionOn(world, rng) } -> std::same_as<Question>;
};

// Plays with a network in the format of the game's other engines. No bytes means with none.
template <typename K>
concept ImportsNetworks = requires(K& knowledge, absl::string_view bytes, int divisor) {
  { K::kImportedFile } -> std::convertible_to<const char*>;
  { knowledge.ImportNetwork(bytes) } -> std::same_as<absl::Status>;
  knowledge.SetImportedDivisor(divisor);
};

// For a game that reads its built-in weights as they are: parsed once for the whole process.
template <typename Owner>
const std::shared_ptr<const Weights>& SharedWeights() {
  static const auto weights = BuiltInWeights(Owner::DefaultTraining());
  return weights;
}

// What a game makes of its built-in weights, once for the whole process.
template <typename Model>
const std::shared_ptr<const Model>& BuiltInModel() {
  static const auto model = std::make_shared<const Model>(BuiltInWeights(Model::DefaultTraining()));
  return model;
}

}  // namespace qiyuan
