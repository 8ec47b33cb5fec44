#include "eval/chinese_checkers/knowledge.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

using Costs = std::array<int, kMaxSeats>;

// A seat that has to wait for its turn is behind by that share of a move. The mover is also
// credited with most of what its best move has over a typical one, which steadies the horizon.
Costs CostsWithTurn(const Position& position) {
  constexpr int kMoveWorth = 120;
  constexpr int kCreditPercent = 70;
  const int seats = position.Seats();
  Costs costs = {};
  for (int wait = 0, seat = position.ToMove(); wait < seats; ++wait) {
    costs[seat] = CostToFinish(position, seat) + kMoveWorth * wait / seats;
    seat = seat + 1 == seats ? 0 : seat + 1;
  }
  costs[position.ToMove()] -= (BestGain(position) - kMoveWorth) * kCreditPercent / 100;
  return costs;
}

}  // namespace

Costs Knowledge::CostsOf(const State& state) const {
  Costs costs = CostsWithTurn(state);
  for (Seat seat = 0; seat < state.Seats(); ++seat) costs[seat] += formation_->Cost(state, seat);
  return costs;
}

FeatureVector Knowledge::Describe(const State& state, int /*symmetry*/) {
  const Seat mover = state.ToMove();
  const Costs costs = CostsWithTurn(state);
  FeatureVector description = {.base = costs[1 - mover] - costs[mover]};
  Formation::Describe(state, mover, -1, description.terms);
  Formation::Describe(state, 1 - mover, 1, description.terms);
  return description;
}

Score Knowledge::EvaluateFor(const State& state, Seat seat) const {
  const Costs costs = CostsOf(state);
  int least = std::numeric_limits<int>::max();
  int sum = 0;
  for (Seat rival = 0; rival < state.Seats(); ++rival) {
    if (rival == seat) continue;
    least = std::min(least, costs[rival]);
    sum += costs[rival];
  }
  // The best rival matters most, but any may yet overtake it.
  return (least + sum / (state.Seats() - 1)) / 2 - costs[seat];
}

Rewards Knowledge::Reward(const State& state) const {
  Rewards rewards = {};
  if (const Outcome outcome = state.Result(); outcome.finished) {
    for (Seat seat = 0; seat < state.Seats(); ++seat) {
      rewards[seat] = outcome.IsDraw() ? 1.0F / state.Seats() : outcome.WonBy(seat) ? 1 : 0;
    }
    return rewards;
  }
  const Costs costs = CostsOf(state);
  const int least = *std::min_element(costs.begin(), costs.begin() + state.Seats());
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
  const auto& steps = kStepsToTip[state.goal(state.ToMove())];
  moves.RemoveIf([&](Move move) { return steps[move.to] > steps[move.from]; });
  return moves.size() == all ? Coverage::kComplete : Coverage::kPruned;
}

void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) {
  constexpr float kTemperature = 50;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    weights[index] = std::exp(static_cast<float>(Gain(state, moves[index])) / kTemperature);
  }
}

int Knowledge::GreedyScore(const Position& position, Move move) {
  const auto& steps = kStepsToTip[position.goal(position.ToMove())];
  return steps[move.from] * steps[move.from] - steps[move.to] * steps[move.to];
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
