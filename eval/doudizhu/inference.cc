#include "eval/doudizhu/inference.h"

#include <algorithm>
#include <array>
#include <span>

#include "search/chances.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// Other players are not the actor, so no move is taken to be very unlikely.
float ChanceOf(Move move, const World& world, Agent& agent) {
  constexpr float kTemperature = 1.5F;
  constexpr float kLeast = 0.02F;
  MoveList moves;
  agent.ListChoices(world, moves);
  if (!moves.Contains(move)) moves.Add(move);
  if (moves.size() == 1) return 1;
  std::array<float, MoveList::kCapacity> numbers;
  const std::span chances(numbers.data(), moves.size());
  agent.RateChoices(world, moves, chances);
  Softmax(chances, kTemperature);
  return kLeast + (1 - kLeast) * chances[std::ranges::find(moves, move) - moves.begin()];
}

}  // namespace

Inference::Inference(const View& view) : view_(view) {
  Table table = view.first_table;
  for (const Move move : view.heard) {
    if (!view.Sees(table.turn)) evidence_.push_back({table, memory_, move});
    memory_.Hear(table, move);
    if (table.phase == Phase::kCardPlay) {
      table.PassOrPlay(move);
      continue;
    }
    table.Call(move.stake());
    if (table.phase == Phase::kCardPlay) table.ShowKitty(view.table.kitty);
  }
  std::ranges::reverse(evidence_);
  for (Evidence& one : evidence_) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      one.played_since[seat] = memory_.seats[seat].played - one.memory.seats[seat].played;
    }
  }
}

World Inference::Draw(int steps, Agent& agent, Rng& rng) {
  for (int step = 0; step < (evidence_.empty() ? 1 : steps); ++step) {
    const Position deal = view_.Sample(rng);
    const double least = likelihood_ * rng.Unit();
    const double likelihood = Likelihood(deal, least, agent);
    if (likelihood < least) continue;
    deal_ = deal;
    likelihood_ = likelihood;
  }
  return World(*deal_, memory_);
}

double Inference::Likelihood(const Position& deal, double least, Agent& agent) const {
  double likelihood = 1;
  for (const auto& [table, memory, move, played_since] : evidence_) {
    Hands hands = deal.hands();
    for (Seat seat = 0; seat < kSeats; ++seat) hands[seat] += played_since[seat];
    if (table.phase == Phase::kAuction) {
      hands[deal.table().landlord] = hands[deal.table().landlord].Without(deal.table().kitty);
    }
    likelihood *= ChanceOf(move, World({table, hands, {}}, memory), agent);
    if (likelihood < least) return 0;
  }
  return likelihood;
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
