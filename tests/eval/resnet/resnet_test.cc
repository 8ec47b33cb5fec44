// tests/engine/katago compares the outputs with KataGo's own.

#include <hwy/targets.h>

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "eval/learn/weights.h"
#include "eval/resnet/network.h"
#include "gmock/gmock.h"
#include "rules/common/rng.h"
#include "tests/support/cause.h"
#include "tests/support/tiny_model.h"

namespace qiyuan::resnet {
namespace {

using ::testing::HasSubstr;
using testing::TinyModel;

std::vector<Inputs> RandomBoards(int size, int count) {
  Rng rng(size);
  std::vector<Inputs> boards(count);
  for (Inputs& board : boards) {
    for (int cell = 0; cell < size * size; ++cell)
      board.cells.push_back(2U << rng.Below(kInputPlanes - 1));
    for (float& global : board.globals) global = rng.Unit();
  }
  return boards;
}

std::vector<float> AllOutputs(const std::string& file, int size, std::span<const Inputs> boards) {
  std::vector<float> all;
  Runner runner(std::make_shared<Network>(Model::Parse(file).value()), size);
  for (const Outputs& outputs : runner.Run(boards)) {
    all.insert(all.end(), outputs.policy.begin(), outputs.policy.end());
    all.insert(all.end(), outputs.ownership.begin(), outputs.ownership.end());
    all.insert(all.end(), {outputs.outcome[0], outputs.lead, outputs.score_stdev});
  }
  return all;
}

TEST(ResidualNetwork, GivesTheSameBitsWithEveryInstructionSet) {
  for (const auto& [version, size] : {std::pair(8, 2), {8, 9}, {15, 7}}) {
    const std::vector<Inputs> boards = RandomBoards(size, 2);
    const std::vector<float> expected = AllOutputs(TinyModel(version), size, boards);
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
      hwy::SetSupportedTargetsForTest(left);
      EXPECT_EQ(AllOutputs(TinyModel(version), size, boards), expected)
          << hwy::TargetName(left & -left);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(ResidualNetwork, GivesABoardTheSameInABatchAsAlone) {
  const std::vector<Inputs> boards = RandomBoards(9, 3);
  std::vector<float> alone;
  for (const Inputs& board : boards)
    std::ranges::copy(AllOutputs(TinyModel(15), 9, {&board, 1}), std::back_inserter(alone));
  EXPECT_EQ(AllOutputs(TinyModel(15), 9, boards), alone);
}

TEST(ModelFile, IsTheSameAsTextAndAsBinary) {
  const std::vector<Inputs> boards = RandomBoards(5, 1);
  EXPECT_EQ(AllOutputs(absl::StrReplaceAll(TinyModel(8, true), {{"\n", "\r\n"}}), 5, boards),
            AllOutputs(TinyModel(8), 5, boards));
}

TEST(ModelFile, IsRefusedWithItsCause) {
  const auto cause = [](int version, const char* from, const char* to) {
    return Cause(Model::Parse(absl::StrReplaceAll(TinyModel(version, true), {{from, to}})));
  };
  EXPECT_THAT(cause(8, "tiny 8", "tiny 5"), HasSubstr("model version 5"));
  EXPECT_THAT(cause(8, "tiny 8", "tiny 18"), HasSubstr("model version 18"));
  EXPECT_THAT(cause(8, "tiny 8", "(;GM[1] SZ[9]"), HasSubstr("not a KataGo model"));
  EXPECT_THAT(cause(8, "gpool_block", "transformer_ffn_block"),
              HasSubstr("'transformer_ffn_block'"));
  EXPECT_THAT(cause(15, "150 0", "150 1"), HasSubstr("human ranks"));
  EXPECT_THAT(cause(15, "MISH", "GELU"), HasSubstr("ACTIVATION_GELU"));
  EXPECT_THAT(cause(8, "conv 3 3 20 18", "conv 3 3 19 18"), HasSubstr("does not fit"));
  EXPECT_THAT(cause(8, "conv 3 3 20 18", "conv 3 3 20 2000"), HasSubstr("claims more numbers"));
  EXPECT_THAT(cause(8, "conv 3 3 20 18", "conv 3 3 20 2000000000"), HasSubstr("channels"));
  EXPECT_THAT(cause(8, "1 1\n0.", "1 1\nnan "), HasSubstr("not a number"));
  EXPECT_THAT(Cause(Model::Parse(TinyModel(8) + "more")), HasSubstr("goes on"));
}

TEST(ModelFile, IsRefusedWhereverItIsCut) {
  const std::string plain = TinyModel(15);
  for (std::size_t length = 0; length + 1 < plain.size(); length += 1 + length / 8)
    EXPECT_FALSE(Model::Parse(plain.substr(0, length)).ok()) << length;
  std::string packed(
      std::ranges::find(EmbeddedWeights(), "go-network", &EmbeddedFile::name)->bytes);
  EXPECT_THAT(Cause(Model::Parse(packed.substr(0, packed.size() - 1))), HasSubstr("cut short"));
  packed[packed.size() / 2] ^= 1;
  EXPECT_THAT(Cause(Model::Parse(packed)), HasSubstr("damaged"));
}

}  // namespace
}  // namespace qiyuan::resnet
