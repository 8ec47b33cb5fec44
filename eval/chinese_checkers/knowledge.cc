#include "eval/chinese_checkers/knowledge.h"

#include <algorithm>
#include <array>

#include "eval/chinese_checkers/inputs.h"
#include "search/chances.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

const TrainingSettings& Knowledge::DefaultTraining() {
  using Part = TrainingSettings::Practice::Part;
  static const TrainingSettings training = {
      .name = "chinese-checkers",
      .shape = {.terms = Formation::kTerms},
      .value_unit = Formation::kUnit,
      .scale = kTuning.win_scale,
      .self_play = {.nodes = 300, .stray_rate = 0.05, .most_plies = 160},
      .fitting = {.epochs = 4, .step = 2, .spread = 20},
      .practice = {.actor = Part::Of(inputs::kOfActor, inputs::kBuckets, 64, 16),
                   .critic = Part::Of(inputs::kOfCritic, inputs::kBuckets, 128, 16),
                   .games = 100'000,
                   .actor_lambda = 0.3,
                   .critic_lambda = 0.7,
                   .judges_onlookers = true},
  };
  return training;
}

FeatureVector Knowledge::Describe(const State& state, int /*symmetry*/) {
  const Seat mover = state.ToMove();
  const Formation& formation = agent_.formation();
  FeatureVector description = {.base = Evaluate(state) + formation.Cost(state, mover) -
                                       formation.Cost(state, 1 - mover)};
  Formation::Describe(state, mover, -1, description.terms);
  Formation::Describe(state, 1 - mover, 1, description.terms);
  return description;
}

Score Knowledge::EvaluateFor(const State& state, Seat seat) {
  // Between two seats the critic knows only the mover's side of things.
  if (state.Seats() == 2 && seat != state.ToMove()) return -agent_.ScoreFor(state, 1 - seat);
  return agent_.ScoreFor(state, seat);
}

Rewards Knowledge::Reward(const State& state) {
  Rewards rewards = {};
  if (const Outcome outcome = state.Result(); outcome.finished) {
    for (Seat seat = 0; seat < state.Seats(); ++seat) {
      rewards[seat] = outcome.IsDraw() ? 1.0F / state.Seats() : outcome.WonBy(seat) ? 1 : 0;
    }
    return rewards;
  }
  const int seats = state.Seats();
  std::array<int, kMaxSeats> costs = {};
  for (Seat seat = 0; seat < seats; ++seat) {
    // One seat's lead is also in each of the others'.
    costs[seat] =
        seats == 2 && seat == 1 ? -costs[0] : -EvaluateFor(state, seat) * (seats - 1) / seats;
  }
  const int least = *std::min_element(costs.begin(), costs.begin() + seats);
  float sum = 0;
  for (Seat seat = 0; seat < state.Seats(); ++seat) {
    // A long tail, so that a seat far ahead or behind still tells good moves from bad.
    const float behind = 1 + static_cast<float>(costs[seat] - least) / (2 * kTuning.win_scale);
    sum += rewards[seat] = 1 / (behind * behind);
  }
  for (float& reward : rewards) reward /= sum;
  return rewards;
}

Coverage Knowledge::GenerateCandidates(const State& state, MoveList& moves) {
  state.GenerateMoves(moves);
  const int all = moves.size();
  moves.RemoveIf([&](Move move) { return LosesGround(state, move); });
  return moves.size() == all ? Coverage::kComplete : Coverage::kPruned;
}

void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) {
  constexpr float kTemperature = 1.5F;
  agent_.RateChoices(state, moves, weights);
  Softmax(weights, kTemperature);
}

int Knowledge::GreedyScore(const Position& position, Move move) {
  const auto& steps = kStepsToTip[position.goal(position.ToMove())];
  return steps[move.from] * steps[move.from] - steps[move.to] * steps[move.to];
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
