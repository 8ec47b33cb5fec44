#include "eval/dasanqi/evaluation.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "eval/dasanqi/features.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

// Each phase blends two stages: by the stones in hand while placing, then by those on the board.
enum Stage { kFirstPlacement, kLastPlacement, kFullBoard, kEmptyBoard, kStageCount };

constexpr auto kWeights = [] {
  std::array<std::array<int, kStageCount>, kFeatureCount> by_feature{};
  by_feature[kStones] = {100, 100, 100, 100};
  by_feature[kOwnThreat] = {80, 80, 80, 80};
  by_feature[kFoeThreat] = {-10, -20, -40, -40};
  by_feature[kFoeFork] = {-70, -70, -50, -50};
  by_feature[kWorkingMill] = {20, 80, 80, 60};
  by_feature[kSeesaw] = {20, 80, 80, 60};
  by_feature[kWaitingMills] = {20, 50, 0, 0};
  by_feature[kOpenPairs] = {10, 10, 10, 10};
  by_feature[kMobility] = {5, 15, 15, 8};
  by_feature[kFreeNeighbours] = {4, 4, 0, 0};
  by_feature[kCrossings] = {10, 10, 10, 5};
  by_feature[kNeedsMill] = {0, 0, 0, 0};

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

Score EvaluatePosition(const Position& position) {
  const Features features = FindFeatures(position);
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
