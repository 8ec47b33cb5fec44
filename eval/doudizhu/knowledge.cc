#include "eval/doudizhu/knowledge.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "eval/doudizhu/bidding.h"
#include "eval/doudizhu/evaluation.h"
#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// With so many cards in all hands, playouts are solved once they are down to so many. Earlier in a
// hand the time is better spent on more samples.
constexpr int kLateCards = 24;
constexpr int kSolvedCards = 15;

bool InAuction(const Position& position) { return position.table().phase == Phase::kAuction; }

}  // namespace

Score Knowledge::EvaluateFor(const State& state, Seat seat) {
  if (InAuction(state)) {
    // As if the highest bid so far were to stand.
    if (state.table().stake == 0) return 0;
    Position settled = state;
    while (InAuction(settled)) settled.Play(Move::Pass());
    return EvaluateFor(settled, seat);
  }
  const Score lead = LandlordLead(state, policy_.splitter());
  return seat == state.table().landlord ? lead : -lead;
}

Coverage Knowledge::GenerateCandidates(const State& state, MoveList& moves) {
  constexpr int kShortHand = 7;
  const Cards hand = state.MoverHand();
  if (InAuction(state) || hand.size() <= kShortHand) {
    state.GenerateMoves(moves);
    return Coverage::kComplete;
  }
  Coverage coverage = Coverage::kComplete;
  if (!state.table().Leading()) moves.Add(Move::Pass());
  ForEachBody(hand, state.table().to_beat, [&](Move body) {
    if (body.shape().kickers == 0) return moves.Add(body);
    coverage = Coverage::kPruned;
    for (const int skipped : {0, 1}) {
      const Move play = policy_.WithCheapKickers(body, hand, skipped);
      if (play != Move{} && !moves.Contains(play)) moves.Add(play);
    }
  });
  return coverage;
}

int Knowledge::Order(const State& state, Move move) {
  return move.IsPlay() ? policy_.Merit(policy_.TurnOf(state), move) : 0;
}

FeatureVector Knowledge::DescribeMove(const State& state, Move move) {
  return move.IsPlay() ? policy_.Describe(policy_.TurnOf(state), move) : FeatureVector{};
}

void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) {
  constexpr float kLeastWeight = 0.01F;
  std::fill(weights.begin(), weights.end(), 1);
  if (InAuction(state) || moves.size() == 1) return;

  const Policy::Turn turn = policy_.TurnOf(state);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    weights[index] = static_cast<float>(policy_.Merit(turn, moves[index])) / Policy::kLogit;
  }
  const float best = *std::max_element(weights.begin(), weights.end());
  for (float& weight : weights) weight = std::exp(weight - best) + kLeastWeight;
}

void Knowledge::PrepareSearch(const View& root) {
  is_late_ = OpenHands::CardsLeft(root.table) <= kLateCards;
}

Move Knowledge::PlayoutMove(const State& state, int /*plies*/, Rng& /*rng*/) {
  if (InAuction(state)) return QuickCall(state, policy_.splitter());
  const Move favourite = policy_.Choose(state);
  const bool solves = is_late_ && OpenHands::CardsLeft(state.table()) <= kSolvedCards;
  return solves ? open_hands_.Improve(state, favourite) : favourite;
}

Rewards Knowledge::Reward(const State& state) {
  constexpr float kShareOfSize = 0.06F;
  const Outcome outcome = state.Result();
  const float margin =
      outcome.IsDraw() ? 0
                       : 0.5F - kShareOfSize / static_cast<float>(1 + state.table().Doublings());
  Rewards rewards = {};
  for (Seat seat = 0; seat < kSeats; ++seat) {
    rewards[seat] = outcome.WonBy(seat) ? 0.5F + margin : 0.5F - margin;
  }
  return rewards;
}

std::optional<ScoredMove<Move>> Knowledge::ChooseSpecialMove(
    const View& view, std::span<const Move> moves, const SubSearch<Position>& /*sub_search*/,
    Rng& rng) {
  if (view.table.phase != Phase::kAuction) return std::nullopt;
  const std::vector<Prospect> prospects = ProspectsOf(moves, view, policy_, rng);
  const auto best = std::ranges::max_element(prospects, {}, &Prospect::points);
  return ScoredMove<Move>{moves[best - prospects.begin()],
                          ScoreOfWinRate(static_cast<float>(best->chance), kTuning.win_scale)};
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
