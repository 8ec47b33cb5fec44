#include "eval/doudizhu/bidding.h"

#include <array>
#include <optional>

#include "eval/doudizhu/inference.h"
#include "search/score.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

Move CallFor(float chance, int stake) {
  // Each step of the stake needs better odds, and a rival's bid shows that it has good cards.
  constexpr float kEvenChance = 0.5F;
  constexpr float kStep = 0.04F;
  for (int bid = kHighestBid; bid > stake; --bid) {
    if (chance >= kEvenChance + kStep * static_cast<float>(bid - 1 + stake)) return Move::Bid(bid);
  }
  return Move::Pass();
}

double PointsPerStake(Position position, Seat seat, Policy& policy) {
  while (!position.Result().finished) position.Play(policy.Choose(position));
  return position.Points(seat) / position.table().stake;
}

}  // namespace

std::vector<Prospect> ProspectsOf(std::span<const Move> calls, const View& view, Policy& policy,
                                  Rng& rng) {
  constexpr int kDeals = 192;
  std::vector<Prospect> prospects(calls.size());
  for (int count = 0; count < kDeals; ++count) {
    const Position deal = PlausibleDeal(view, rng);
    // The stake only scales the points, so a deal is played once for each landlord.
    std::array<std::optional<double>, kSeats> by_landlord;
    for (std::size_t index = 0; index < calls.size(); ++index) {
      Position position = deal;
      position.Play(calls[index]);
      while (position.table().phase == Phase::kAuction) {
        position.Play(QuickCall(position, policy.splitter()));
      }
      double points = 0;
      if (position.table().phase == Phase::kCardPlay) {
        std::optional<double>& known = by_landlord[position.table().landlord];
        if (!known) known = PointsPerStake(position, view.seat, policy);
        points = *known * position.table().stake;
      }
      prospects[index].points += points / kDeals;
      prospects[index].chance += (points > 0 ? 1 : points < 0 ? 0 : 0.5) / kDeals;
    }
  }
  return prospects;
}

Move QuickCall(const Position& position, Splitter& splitter) {
  constexpr Score kEvenCost = 140;
  constexpr float kCostPerLogit = 230;
  const Score margin = kEvenCost - splitter.Of(position.MoverHand()).cost;
  return CallFor(WinRate(margin, kCostPerLogit), position.table().stake);
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
