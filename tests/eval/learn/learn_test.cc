#include "absl/strings/str_replace.h"
#include "eval/learn/differences.h"
#include "eval/learn/network.h"
#include "eval/learn/point_views.h"
#include "gmock/gmock.h"
#include "tests/eval/learn/sums.h"
#include "tests/support/instruction_sets.h"

namespace qiyuan::testing {
namespace {

using ::testing::HasSubstr;

const TrainingSettings kToy = {
    .name = "toy",
    .shape = {.terms = 5,
              .inputs = 7,
              .buckets = 2,
              .king_buckets = 2,
              .move_outputs = 3,
              .point_patterns = 5,
              .point_groups = 1},
    .network = {.width = 32, .layers = {8}, .by_king = true, .has_policy = true, .is_alone = true}};
const TrainingSettings kLaterToy = {
    .name = "toy",
    .shape = {.terms = 8, .inputs = 9, .buckets = 2, .king_buckets = 2, .move_outputs = 3},
    .earlier_shapes = {kToy.shape}};

std::string Refusal(absl::string_view bytes, const TrainingSettings& training = kToy) {
  return std::string(Weights::Parse(bytes, training).status().message());
}

TEST(Kernels, EveryInstructionSetGivesThePlainNumbers) {
  const FeatureVector position = {
      .inputs = {{{0, 2, 3, 3, 3, 3, 3, 3, 6}, {4, 4, 1}}}, .kings = {1, 0}, .bucket = 1};
  const std::array<MoveOutputs, 2> moves = {{{0, 2}, {1, 1}}};
  const std::pair<int, std::vector<int>> shapes[] = {
      {32, {8}}, {224, {16, 32}}, {480, {32, 96, 8}}, {2048, {128}}};
  for (const auto& [width, layers] : shapes) {
    const auto weights = RandomWeights(kToy, {{width, layers, true, true, true}});
    const NetworkWeights& plain = weights->network;
    InEachInstructionSet([&] {
      const Network network(weights);
      Accumulators views(network, 2);
      for (const int side : {0, 1}) {
        InputChanges changes;
        changes.on.Add(5);
        views.Apply(changes, side, position.kings[side]);
        std::swap(changes.on, changes.off);
        for (const Input input : position.inputs[side]) changes.on.Add(input);
        views.Apply(changes, side, position.kings[side]);
      }
      EXPECT_EQ(network.DenseOutput(views[0], views[1], 1), PlainDenseOutput(position, plain));
      EXPECT_EQ(network.Value(views[0], views[1], 1, 400),
                static_cast<int>(PlainSum(position, *weights, kToy)));
      std::array<int, 2> logits = {};
      network.Policy(views[0], moves, logits);
      EXPECT_THAT(logits, ::testing::ElementsAre(PlainLogit(position, moves[0], plain),
                                                 PlainLogit(position, moves[1], plain)));
    });
  }
}

TEST(Kernels, EveryInstructionSetGivesThePlainNumbersByPoint) {
  // The second side moves.
  const FeatureVector position = {
      .points = {{2, 1}, {5, 3}, {}, {}, {}, {}, {}, {}, {4, 5}, {4, 2}, {1, 2}, {}}, .bucket = 1};
  const PointChange changes[] = {{0, {}, {1, 2}}, {1, {}, {4, 4}},    {2, {}, {5, 4}},
                                 {2, {}, {2, 4}}, {0, {}, {5, 1}},    {1, {4, 4}, {}},
                                 {2, {}, {2, 1}}, {0, {5, 1}, {3, 5}}};
  for (const int width : {32, 64, 160}) {
    const auto weights = RandomWeights(kToy, {{width, {32, 16}, false, true, true, true}});
    InEachInstructionSet([&] {
      const Network network(weights);
      PointViews views(network, 3);
      views.Apply(changes);
      EXPECT_EQ(network.Value(views[1], views[0], 1, 400),
                static_cast<int>(PlainSum(position, *weights, kToy)));
      std::array<int, 3> logits = {};
      views.Policy({views[1], views[0]}, 1, std::array{2, 1, 0}, logits);
      EXPECT_THAT(logits,
                  ::testing::ElementsAre(PlainLogitOfPoint(position, 2, weights->network), 0,
                                         PlainLogitOfPoint(position, 0, weights->network)));
      EXPECT_NE(logits[0], 0);
    });
  }
}

TEST(Kernels, TheWidestViewDoesNotOverflow) {
  const std::vector<std::int16_t> sums(NetworkShape::kWidest, 300);
  const std::vector<std::int16_t> weights(NetworkShape::kWidest, -127);
  InEachInstructionSet(
      [&] { EXPECT_EQ(WeighSums(sums, weights.data()), std::int64_t{-127} * 255 * 255 * 2048); });
}

TEST(WeightsFile, HoldsAllItsNumbers) {
  Weights weights = *RandomWeights(kToy);
  weights.origin = "made: by\nchance";
  const Weights read = Weights::Parse(weights.Serialize(kToy), kToy).value();
  EXPECT_EQ(read.origin, "made: by chance");
  EXPECT_EQ(read.table, weights.table);
  const FeatureVector position = {.inputs = {{{0, 6}, {3}}}, .kings = {1, 0}, .bucket = 1};
  EXPECT_EQ(read.network.shape, kToy.network);
  EXPECT_EQ(PlainSum(position, read, kToy), PlainSum(position, weights, kToy));
  EXPECT_EQ(PlainLogit(position, {0, 2}, read.network),
            PlainLogit(position, {0, 2}, weights.network));
}

TEST(WeightsFile, AnEarlierLayoutKeepsItsValuesAndIgnoresWhatIsNew) {
  const Weights earlier = *RandomWeights(kToy, {{.width = 64, .by_king = true}});
  const Weights read = Weights::Parse(earlier.Serialize(kToy), kLaterToy).value();
  EXPECT_EQ(read.layout, 1);
  const FeatureVector known = {
      .terms = {{4, 2}}, .inputs = {{{0, 6}, {3}}}, .kings = {1, 0}, .bucket = 1};
  const FeatureVector more = {
      .terms = {{4, 2}, {7, 1}}, .inputs = {{{0, 6, 7}, {3, 8}}}, .kings = {1, 0}, .bucket = 1};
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
  EXPECT_THAT(Refusal(absl::StrReplaceAll(sound, {{"weights 4", "weights 5"}})),
              HasSubstr("version"));
  EXPECT_THAT(Refusal(sound + " "), HasSubstr("damaged"));
  EXPECT_THAT(Refusal(sound, {.name = "other"}), HasSubstr("'toy', not for other"));
  EXPECT_THAT(Refusal(RandomWeights(kLaterToy)->Serialize(kLaterToy)), HasSubstr("layout"));
  weights.network.outputs[0] = 128;
  EXPECT_THAT(Refusal(weights.Serialize(kToy)), HasSubstr("beyond 127"));
  weights.network.shape.layers = {12};
  EXPECT_THAT(Refusal(weights.Serialize(kToy)), HasSubstr("dense layers"));
  weights.network.shape.layers = {8};
  weights.table.pop_back();
  EXPECT_THAT(Refusal(weights.Serialize(kToy)), HasSubstr("size"));
}

}  // namespace
}  // namespace qiyuan::testing
