#include "eval/dasanqi/evaluation.h"

#include <array>
#include <numeric>

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

// Each phase blends two stages: by the stones in hand while placing, then by those on the board.
enum Stage { kFirstPlacement, kLastPlacement, kFullBoard, kEmptyBoard, kStageCount };

constexpr auto kWeights = [] {
  std::array<std::array<int, kStageCount>, kFeatureCount> by_feature{};
  by_feature[kTempo] = {30, 35, 40, 15};
  by_feature[kStones] = {105, 110, 125, 100};
  by_feature[kOwnThreat] = {20, 125, 175, 110};
  by_feature[kFoeThreat] = {0, -25, -60, -70};
  by_feature[kFoeFork] = {0, -95, -40, -40};
  by_feature[kMillStones] = {-35, -15, -15, 10};
  by_feature[kWorkingMill] = {25, 50, 60, 30};
  by_feature[kSeesaw] = {-20, 50, 100, 40};
  by_feature[kWaitingMills] = {-50, 30, 0, 0};
  by_feature[kOpenPairs] = {5, 25, 18, 10};
  by_feature[kMobility] = {-4, 13, 14, 5};
  by_feature[kFreeNeighbours] = {6, 22, 25, 0};
  by_feature[kCrossings] = {10, 15, 18, 12};
  by_feature[kCornerStones] = {55, 6, 10, 8};
  by_feature[kFirstStep] = {70, 60, 0, 0};
  by_feature[kFirstStrike] = {25, 75, 0, 0};
  by_feature[kNeedsMill] = {35, -30, 0, 0};

  std::array<Features, kStageCount> by_stage{};
  for (int stage = 0; stage < kStageCount; ++stage) {
    for (int feature = 0; feature < kFeatureCount; ++feature) {
      by_stage[stage][feature] = by_feature[feature][stage];
    }
  }
  return by_stage;
}();

// `stones` of the 24 are still in hand, or still on the board.
Score Blend(const Features& features, Stage all, Stage none, int stones) {
  const auto weigh = [&](Stage stage) {
    return std::inner_product(features.begin(), features.end(), kWeights[stage].begin(), 0);
  };
  return (weigh(all) * stones + weigh(none) * (kPointCount - stones)) / kPointCount;
}

}  // namespace

Score EvaluatePosition(const Position& position, const Features& features) {
  const Layout& layout = position.layout();
  if (position.IsPlacing()) {
    return Blend(features, kFirstPlacement, kLastPlacement, layout.in_hand[0] + layout.in_hand[1]);
  }
  const Score score =
      Blend(features, kFullBoard, kEmptyBoard, Count(layout.stones[0] | layout.stones[1]));
  // Two stones make no mill, so however well they stand they hardly win.
  const Seat leader = score > 0 ? position.ToMove() : position.Opponent();
  return position.StonesLeft(leader) < 3 ? score / 16 : score;
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
