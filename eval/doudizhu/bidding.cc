#include "eval/doudizhu/bidding.h"

#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

float ChanceAsLandlord(const View& view, Policy& policy, Rng& rng) {
  constexpr int kDeals = 128;
  int wins = 0;
  for (int deal = 0; deal < kDeals; ++deal) {
    Position position = view.Sample(rng);
    position.Play(Move::Bid(kHighestBid));
    while (!position.Result().finished) position.Play(policy.Choose(position));
    wins += position.Result().WonBy(view.seat) ? 1 : 0;
  }
  return static_cast<float>(wins) / kDeals;
}

Move CallFor(float chance, int stake) {
  // Each step of the stake needs better odds, and a rival's bid shows cards that the samples lack.
  constexpr float kEvenChance = 0.5F;
  constexpr float kStep = 0.04F;
  for (int bid = kHighestBid; bid > stake; --bid) {
    if (chance >= kEvenChance + kStep * static_cast<float>(bid - 1 + stake)) return Move::Bid(bid);
  }
  return Move::Pass();
}

Move QuickCall(const Position& position, Splitter& splitter) {
  constexpr Score kEvenCost = 140;
  constexpr float kCostPerLogit = 230;
  const Score margin = kEvenCost - splitter.Of(position.MoverHand()).cost;
  return CallFor(WinRate(margin, kCostPerLogit), position.table().stake);
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
