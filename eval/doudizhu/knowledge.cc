#include "eval/doudizhu/knowledge.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "eval/doudizhu/evaluation.h"
#include "eval/doudizhu/inputs.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// With so many cards in all hands, playouts are solved once they are down to so many. Earlier in a
// hand the time is better spent on more samples.
constexpr int kLateCards = 24;
constexpr int kSolvedCards = 15;

bool InAuction(const Position& position) { return position.table().phase == Phase::kAuction; }

}  // namespace

const TrainingSettings& Knowledge::DefaultTraining() {
  using Part = TrainingSettings::Practice::Part;
  static const TrainingSettings training = {
      .name = "doudizhu",
      .shape = {.terms = int{kSituations} * kPlayFeatures},
      .move_unit = Policy::kLogit,
      .self_play = {.nodes = 500, .stray_rate = 0},
      .fitting = {.epochs = 20, .step = 20, .spread = 300},
      .practice = {.actor = Part::Of(inputs::kOfActor, inputs::kBuckets, 256, 32),
                   .critic = Part::Of(inputs::kOfCritic, inputs::kBuckets, 256, 32),
                   .games = 500'000,
                   .entropy = 0.025},
  };
  return training;
}

Position Knowledge::LikelySample(const View& view, Rng& rng) {
  constexpr int kSteps = 12;
  return Inference(view).Draw(kSteps, agent_, rng);
}

World Knowledge::SampleWorld(Rng& rng) {
  constexpr int kSteps = 6;
  return inference_->Draw(kSteps, agent_, rng);
}

Score Knowledge::EvaluateFor(const State& state, Seat seat) {
  if (InAuction(state)) {
    // As if the highest bid so far were to stand.
    if (state.table().stake == 0) return 0;
    Position settled = state;
    while (InAuction(settled)) settled.Play(Move::Pass());
    return EvaluateFor(settled, seat);
  }
  const Score lead = LandlordLead(state, policy().splitter());
  return seat == state.table().landlord ? lead : -lead;
}

int Knowledge::Order(const State& state, Move move) {
  return move.IsPlay() ? policy().Merit(policy().TurnOf(state), move) : 0;
}

FeatureVector Knowledge::DescribeMove(const State& state, Move move) {
  if (InAuction(state)) return {};
  FeatureVector description =
      move.IsPlay() ? policy().Describe(policy().TurnOf(state), move) : FeatureVector{};
  // The table is fitted to what the actor's network leaves, as near as that is without a memory.
  float logit = 0;
  agent_.RateChoices(World(state), {&move, 1}, {&logit, 1});
  description.base += static_cast<Score>(Policy::kLogit * (logit - agent_.shown().base(0)));
  return description;
}

void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) {
  constexpr float kLeastWeight = 0.01F;
  std::fill(weights.begin(), weights.end(), 1);
  if (moves.size() == 1) return;

  const Policy::Turn turn = policy().TurnOf(state);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    weights[index] = static_cast<float>(policy().Merit(turn, moves[index])) / Policy::kLogit;
  }
  const float best = *std::max_element(weights.begin(), weights.end());
  for (float& weight : weights) weight = std::exp(weight - best) + kLeastWeight;
}

void Knowledge::PrepareSearch(const View& root) {
  is_late_ = OpenHands::CardsLeft(root.table) <= kLateCards;
}

Move Knowledge::PlayoutMove(const State& state, int /*plies*/, Rng& /*rng*/) {
  const Move favourite = policy().Choose(state);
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

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
