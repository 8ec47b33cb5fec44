#include "eval/doudizhu/evaluation.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "eval/doudizhu/weights.h"
#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// Who leads next unless a bomb falls, or -1 while the trick is still contested.
Seat NextLeader(const Position& position) {
  const Table& table = position.table();
  if (table.Leading()) return table.turn;
  for (Seat seat = table.turn; seat != table.owner; seat = Next(seat)) {
    if (table.Allied(seat, table.owner)) continue;
    if (!HigherBodies(position.hands()[seat], table.to_beat).empty()) return -1;
  }
  return table.owner;
}

std::array<int, kDealFeatures> DescribeDeal(const Position& position, Splitter& splitter) {
  std::array<Split, kSeats> splits;
  for (Seat seat = 0; seat < kSeats; ++seat) splits[seat] = splitter.Of(position.hands()[seat]);
  const Seat landlord = position.table().landlord;
  const Split& runner = splits[Next(landlord)];
  const Split& guard = splits[Previous(landlord)];

  std::array<int, kDealFeatures> features = {};
  features[kAnyDeal] = 100;
  features[kLandlordCost] = splits[landlord].cost;
  features[kBetterPeasantCost] = std::min(runner.cost, guard.cost);
  features[kWorsePeasantCost] = std::max(runner.cost, guard.cost);
  features[kLandlordNearEnd] = Nearness(splits[landlord].plays);
  features[kPeasantNearEnd] = Nearness(std::min(runner.plays, guard.plays));
  if (const Seat leader = NextLeader(position); leader >= 0) {
    features[leader == landlord ? kLandlordHasLead : kPeasantsHaveLead] = 100;
    features[leader == landlord ? kLandlordLeadsNearEnd : kPeasantLeadsNearEnd] =
        Nearness(splits[leader].plays);
  }
  return features;
}

}  // namespace

Score LandlordLead(const Position& position, Splitter& splitter) {
  const auto features = DescribeDeal(position, splitter);
  return std::inner_product(features.begin(), features.end(), kBaseWeights.deal.begin(), 0) / 100;
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
