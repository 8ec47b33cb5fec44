#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "engine/interface/typed_game.h"
#include "engine/player/learner.h"
#include "engine/player/practice.h"
#include "search/alpha_beta/knowledge.h"
#include "search/defaults.h"
#include "search/mcts/policy.h"
#include "search/task.h"

namespace qiyuan {

// Learner, for one game's notation and knowledge. With secrets it describes a sample, since that is
// what the search evaluates.
template <GameNotation N, Learns K>
class TypedLearner final : public Learner {
 public:
  explicit TypedLearner(K knowledge) : knowledge_(std::move(knowledge)) {}

  const TrainingSettings& training() const override { return K::DefaultTraining(); }
  bool LearnsValues() const override { return qiyuan::LearnsValues<K>; }

  TrainingSample Describe(const Game& game, absl::string_view best_move,
                          const TrainingSettings& training, Rng& rng) override {
    const PositionOf<K> position = Enter(game);
    const auto action = N::ParseMove(position, best_move);
    const std::optional<MoveOf<K>> best = action.ok() ? Listed(*action) : std::nullopt;
    TrainingSample sample;
    if (action.ok() && !best) return sample;
    StateOf<K> state = MakeState(knowledge_, position);
    const int symmetry = rng.Below(training.symmetries);
    if constexpr (qiyuan::LearnsValues<K>) {
      if (IsQuiet(state, best)) sample.value = DescribeValue(state, symmetry, training.network);
    }
    if constexpr (LearnsByPoint<K>) {
      if (sample.value && training.network.by_point)
        sample.value->points = K::DescribePoints(state);
    }
    if constexpr (LearnsMoves<K> || HasPolicyHead<K>) {
      const bool learns_moves =
          training.network.has_policy ? sample.value.has_value() : LearnsMoves<K>;
      if (learns_moves && best && rng.Unit() < training.fitting.move_share) {
        sample.moves = DescribeMoves(state, *best, symmetry, training.network, rng);
      }
    }
    return sample;
  }

  // The winners of a race with exponential times (Efraimidis and Spirakis, 2006).
  std::vector<std::string> DrawMoves(const Game& game, int count, Rng& rng) override {
    const PositionOf<K> position = Enter(game);
    StateOf<K> state = MakeState(knowledge_, position);
    MoveListOf<K> moves;
    GenerateCandidates(knowledge_, state, moves);
    Priors<K> priors = {};
    ComputePriors(knowledge_, state, moves, priors);
    std::vector<std::pair<double, int>> times;
    times.reserve(moves.size());
    for (int index = 0; index < moves.size(); ++index) {
      times.emplace_back(-std::log1p(-rng.Unit()) / std::max(priors[index], 1e-9F), index);
    }
    std::ranges::sort(times);
    std::vector<std::string> drawn(std::min(count, moves.size()));
    for (std::size_t rank = 0; rank < drawn.size(); ++rank) {
      drawn[rank] = N::MoveText(position, moves[times[rank].second]);
    }
    return drawn;
  }

  std::vector<PatternKey> PatternsOf([[maybe_unused]] const Game& game,
                                     [[maybe_unused]] absl::string_view move) override {
    if constexpr (LearnsMoves<K>) {
      const PositionOf<K> position = Enter(game);
      return knowledge_.DescribeMove(MakeState(knowledge_, position), *N::ParseMove(position, move))
          .patterns;
    }
    return {};
  }

  void UseWeights(const std::shared_ptr<const Weights>& weights) override {
    knowledge_.UseWeights(weights);
  }

  void Practise([[maybe_unused]] const GameSpec& spec,
                [[maybe_unused]] const TrainingSettings& training, [[maybe_unused]] Rng& rng,
                [[maybe_unused]] Experience& experience) override {
    if constexpr (HasAgent<K>) {
      auto& agent = knowledge_.agent();
      PlayPracticeGame(agent, agent.StartWorld(*N::Start(spec, rng), rng), training, rng,
                       experience);
    }
  }

 private:
  // Nothing for a deployment, or another move that no list holds.
  static std::optional<MoveOf<K>> Listed(MoveOf<K> move) { return move; }
  template <typename... Moves>
  static std::optional<MoveOf<K>> Listed(const std::variant<Moves...>& action) {
    const auto* move = std::get_if<MoveOf<K>>(&action);
    return move != nullptr ? std::optional(*move) : std::nullopt;
  }

  PositionOf<K> Enter(const Game& game) {
    const auto& known = *static_cast<const TypedGame<N>&>(game).KnownToMover();
    if constexpr (HasSecrets<PositionOf<K>>) PrepareSearch(knowledge_, known);
    Rng rng(game.Plies());
    return Determinize<PositionOf<K>>(known, rng);
  }

  bool IsQuiet([[maybe_unused]] const StateOf<K>& state,
               [[maybe_unused]] std::optional<MoveOf<K>> best) {
    if constexpr (HasChecks<K>) {
      if (knowledge_.InCheck(state)) return false;
    }
    if constexpr (HasForcingMoves<K>) return !best || !knowledge_.IsForcing(state, *best);
    return true;
  }

  // Where only some rivals are kept, the likelier ones are kept more often. Taking the logarithm of
  // that chance off each move's sum leaves the fit unbiased (McFadden, 1978).
  std::vector<FeatureVector> DescribeMoves(StateOf<K>& state, MoveOf<K> best, int symmetry,
                                           const NetworkShape& network, Rng& rng) {
    constexpr float kEvenShare = 0.3F;
    MoveListOf<K> moves;
    GenerateCandidates(knowledge_, state, moves);
    if constexpr (HasForcingMoves<K>) {
      moves.RemoveIf([&](MoveOf<K> move) { return knowledge_.IsForcing(state, move); });
    }
    if (moves.size() < 2 || !moves.Contains(best)) return {};
    std::swap(moves[0], *std::ranges::find(moves, best));
    const int rivals = training().fitting.rivals;
    Priors<K> priors = {};
    if (rivals > 0) ComputePriors(knowledge_, state, moves, priors);
    std::vector<FeatureVector> descriptions;
    descriptions.reserve(rivals > 0 ? 2 * rivals : moves.size());
    for (int index = 0; index < moves.size(); ++index) {
      const float share = std::lerp(priors[index], 1.0F / moves.size(), kEvenShare);
      const float chance = rivals > 0 ? std::min(1.0F, rivals * share) : 1;
      if (index > 0 && rng.Unit() >= chance) continue;
      descriptions.push_back(DescribeMove(state, moves[index], symmetry, network));
      descriptions.back().base -= std::lround(training().move_unit * std::log(chance));
    }
    return descriptions;
  }

  FeatureVector DescribeValue(const StateOf<K>& state, int symmetry,
                              [[maybe_unused]] const NetworkShape& network) {
    if constexpr (DescribesInputs<K>) {
      if (network.is_alone) return K::DescribeInputs(state, symmetry);
    }
    return knowledge_.Describe(state, symmetry);
  }

  // A policy head takes the table's place.
  FeatureVector DescribeMove(const StateOf<K>& state, MoveOf<K> move, [[maybe_unused]] int symmetry,
                             [[maybe_unused]] const NetworkShape& network) {
    if constexpr (HasPolicyHead<K>) {
      if (network.has_policy) return {.outputs = K::PolicyOutputs(state, move, symmetry)};
    }
    if constexpr (LearnsMoves<K>) return knowledge_.DescribeMove(state, move);
    return {};
  }

  K knowledge_;
};

}  // namespace qiyuan
