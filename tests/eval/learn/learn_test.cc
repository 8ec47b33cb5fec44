#include <hwy/targets.h>

#include "absl/strings/str_replace.h"
#include "eval/learn/kernels.h"
#include "eval/learn/network.h"
#include "gmock/gmock.h"
#include "tests/eval/learn/sums.h"

namespace qiyuan::testing {
namespace {

using ::testing::HasSubstr;

const TrainingSettings kToy = {.name = "toy",
                               .shape = {.terms = 5, .inputs = 7, .width = 224, .buckets = 2}};
const TrainingSettings kLaterToy = {.name = "toy",
                                    .shape = {.terms = 8, .inputs = 9, .width = 224, .buckets = 2},
                                    .earlier_shapes = {kToy.shape}};

std::string Refusal(absl::string_view bytes, const TrainingSettings& training = kToy) {
  return std::string(Weights::Parse(bytes, training).status().message());
}

TEST(Kernels, EveryInstructionSetGivesThePlainSums) {
  const auto weights = RandomWeights(kToy);
  InputChanges changes;
  auto& [on, off] = changes;
  for (const Input input : {0, 2, 3, 3, 3, 3, 3, 3, 6}) on.Add(input);
  for (const Input input : {1, 5}) off.Add(input);
  std::vector<std::int16_t> plain(weights->width);
  int weighed = 0;
  for (int unit = 0; unit < weights->width; ++unit) {
    for (const Input input : on) plain[unit] += weights->rows[input * weights->width + unit];
    for (const Input input : off) plain[unit] -= weights->rows[input * weights->width + unit];
    const int clipped = std::clamp<int>(plain[unit], 0, Weights::kHiddenOne);
    weighed += clipped * clipped * weights->outputs[unit];
  }
  // This file is compiled for a level at which Highway would leave the scalar code out of the list.
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  targets.push_back(HWY_BASELINE_SCALAR);
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<std::int16_t> sums(weights->width);
    UpdateSums(sums, weights->rows.data(), changes);
    EXPECT_EQ(sums, plain) << hwy::TargetName(target);
    EXPECT_EQ(WeighSums(sums, weights->outputs.data()), weighed) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(WeightsFile, HoldsAllItsNumbers) {
  Weights weights = *RandomWeights(kToy);
  weights.origin = "made: by\nchance";
  const Weights read = Weights::Parse(weights.Serialize(kToy), kToy).value();
  EXPECT_EQ(read.origin, "made: by chance");
  EXPECT_EQ(read.table, weights.table);
  EXPECT_EQ(read.rows, weights.rows);
  EXPECT_EQ(read.outputs, weights.outputs);
}

TEST(WeightsFile, AnEarlierLayoutKeepsItsValuesAndIgnoresWhatIsNew) {
  const Weights earlier = *RandomWeights(kToy);
  const Weights read = Weights::Parse(earlier.Serialize(kToy), kLaterToy).value();
  EXPECT_EQ(read.layout, 1);
  const FeatureVector known = {.terms = {{4, 2}}, .inputs = {{{0, 6}, {3}}}, .bucket = 1};
  const FeatureVector more = {
      .terms = {{4, 2}, {7, 1}}, .inputs = {{{0, 6, 7}, {3, 8}}}, .bucket = 1};
  EXPECT_EQ(PlainSum(more, read, kLaterToy), PlainSum(known, earlier, kToy));
}

TEST(Boards, EveryDifferenceIsVisitedOnce) {
  const std::array<char, 81> board = {};
  for (int place = 0; place < 80; ++place) {
    std::array<char, 81> changed = board;
    changed[place] = changed[80] = 1;
    std::vector<int> visited;
    ForEachDifference(board, changed, [&](int where) { visited.push_back(where); });
    EXPECT_THAT(visited, ::testing::ElementsAre(place, 80));
  }
}

TEST(WeightsFile, NoChangedByteAndNoCutGoesUnnoticed) {
  const std::string sound = RandomWeights(kToy)->Serialize(kToy);
  for (std::size_t place = 0; place < sound.size(); ++place) {
    std::string changed = sound;
    changed[place] ^= 1 << place % 8;
    ASSERT_NE(Refusal(changed), "") << place;
    ASSERT_NE(Refusal(sound.substr(0, place)), "") << place;
  }
}

TEST(WeightsFile, RefusalsNameTheCause) {
  Weights weights = *RandomWeights(kToy);
  const std::string sound = weights.Serialize(kToy);
  EXPECT_THAT(Refusal("hello"), HasSubstr("not a qiyuan-weights file"));
  EXPECT_THAT(Refusal(absl::StrReplaceAll(sound, {{"weights 1", "weights 2"}})),
              HasSubstr("version"));
  EXPECT_THAT(Refusal(sound + " "), HasSubstr("damaged"));
  EXPECT_THAT(Refusal(sound, {.name = "other"}), HasSubstr("'toy', not for other"));
  EXPECT_THAT(Refusal(RandomWeights(kLaterToy)->Serialize(kLaterToy)), HasSubstr("layout"));
  weights.outputs[0] = 128;
  EXPECT_THAT(Refusal(weights.Serialize(kToy)), HasSubstr("beyond 127"));
  weights.table.pop_back();
  EXPECT_THAT(Refusal(weights.Serialize(kToy)), HasSubstr("size"));
}

}  // namespace
}  // namespace qiyuan::testing
