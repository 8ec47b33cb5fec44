#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/shell_fixture.h"
#include "tests/support/specs.h"
#include "tools/train/spsa.h"

namespace qiyuan::train {
namespace {

using ::testing::HasSubstr;

class Training : public ShellFixture {
 protected:
  static constexpr char kTrain[] =
      "qiyuan train gomoku:size=9 --weights none --games 60 --nodes 60 --epochs 1 --test-games 4 "
      "--test-nodes 60 --threads 2 --json ";

  static std::string Sample(const std::string& name) {
    return testing::SourcePath("tests/samples/training/" + name);
  }
};

TEST_F(Training, ShardsAndACutFileGiveTheWeightsOfAnUndisturbedRun) {
  const Ending whole = Run(absl::StrCat(kTrain, "--dir whole"));
  ASSERT_EQ(whole.status, 0) << whole.errors;
  const Json generation = whole.Report()["generations"].at(0);
  EXPECT_EQ(generation["games"], 4);
  EXPECT_EQ(generation["kept"], generation["score"] > 0.5);
  EXPECT_EQ(generation["kept"], std::filesystem::exists(folder_ / "whole/best.qyw"));

  for (const char* shard : {"0/3", "2/3"}) {
    ASSERT_EQ(Run(absl::StrCat(kTrain, "--dir parts --shard ", shard)).status, 0);
  }
  const auto cut = folder_ / "parts/games-1.2of3.jsonl.zst";
  std::filesystem::resize_file(cut, std::filesystem::file_size(cut) / 2);
  ASSERT_EQ(Run(absl::StrCat(kTrain, "--dir parts")).status, 0);
  EXPECT_THAT(Read("parts/candidate-1.qyw"), HasSubstr("of 60 games"));
  EXPECT_TRUE(Read("parts/candidate-1.qyw") == Read("whole/candidate-1.qyw"));

  EXPECT_EQ(Run(absl::StrCat(kTrain, "--dir parts --generations 2")).Report()["generations"].size(),
            2);
  EXPECT_THAT(Run("qiyuan train othello --dir parts").errors, HasSubstr("not a run for othello"));
}

TEST_F(Training, GoLearnsItsPriorsFromRecordsAndTakesNoGameTwice) {
  // In every game Black opens on the second line, which no built-in weights would.
  std::filesystem::create_directories(folder_ / "棋谱");
  for (int game = 0; game < 60; ++game) {
    const std::string reply = {static_cast<char>('a' + game % 9),
                               static_cast<char>('c' + game / 9)};
    std::ofstream(folder_ / absl::StrCat("棋谱/", game, ".sgf"))
        << "(;GM[1]SZ[9];B[eb];W[" << reply << "])";
  }
  std::ofstream(folder_ / "棋谱/again.sgf") << Read("棋谱/0.sgf");
  std::ofstream(folder_ / "棋谱/damaged.sgf") << "(;GM[1]SZ[9];B[aa];W[aa])";
  const Ending ending =
      Run("qiyuan train go:size=9 --weights none --records 棋谱 --dir run --games 40 "
          "--generations 2 --test-games 0 --json");
  ASSERT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.errors, HasSubstr("Generation 2: 20 records; passed over 1 "));
  EXPECT_THAT(Read("run/candidate-2.qyw"), HasSubstr("of 60 games"));

  const auto session = testing::NewSession("go:size=9", "mcts");
  ASSERT_EQ(session->SetOption("weights", (folder_ / "run/candidate-2.qyw").string()),
            absl::OkStatus());
  EXPECT_THAT(session->Search({.limits = {.nodes = 1}})->move(),
              ::testing::AnyOf("E8", "E2", "B5", "H5"));
}

TEST_F(Training, DoudizhuLearnsItsPolicyAmongThreeSeats) {
  const Ending ending =
      Run("qiyuan train doudizhu --weights none --dir run --games 40 --nodes 30 --epochs 2 "
          "--test-games 6 --test-nodes 30 --json");
  ASSERT_EQ(ending.status, 0) << ending.errors;
  EXPECT_GE(ending.Report()["generations"][0]["games"], 6);

  const auto prior_with = [](const std::string& weights) {
    const auto session = testing::NewSession("doudizhu:bidding=false", "mcts");
    EXPECT_EQ(session->SetOption("weights", weights), absl::OkStatus());
    return session->Search({.limits = {.nodes = 1}})->lines[0].prior;
  };
  EXPECT_NE(prior_with((folder_ / "run/candidate-1.qyw").string()), prior_with("none"));
}

TEST_F(Training, RefusesWhatCannotBeTrained) {
  for (const char* command :
       {"train junqi4 --nodes 9", "train junqi --dir junqi --policy", "train othello dasanqi",
        "train othello --dir run --width 64", "train xiangqi --dir xiangqi --layers 12",
        "train shogi --dir shogi --policy", "train gomoku --dir gomoku --weights none --by-point",
        "train othello --dir run --data absent", "train othello --dir run --data . --slurm 2",
        "train othello --dir run --records games", "train go --dir go --records absent",
        "train chinese-checkers:players=3 --shard 0/2", "train xiangqi --dir xiangqi --width 40",
        "train othello --dir run --weights absent.qyw", "tune othello --only nmp_eval_divisor",
        "tune othello --from lmr_factor=fast", "tables othello file",
        "tables dasanqi file --stones 20"}) {
    const Ending ending = Run(absl::StrCat("qiyuan ", command));
    EXPECT_EQ(ending.status, 2) << command << ": " << ending.errors;
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "file"));
}

TEST_F(Training, VersionOneOfEachFileStaysReadable) {
  std::filesystem::copy(Sample("log.jsonl"), folder_);
  EXPECT_EQ(Run("qiyuan train xiangqi --dir . --json").Report()["generations"][0]["score"], 0.25);

  const auto session = testing::NewSession("xiangqi", "alphabeta");
  EXPECT_EQ(session->SetOption("weights", Sample("xiangqi-v1.qyw")), absl::OkStatus());
  ASSERT_TRUE(session->SetGame("dasanqi").ok());
  EXPECT_EQ(session->options().eval.weights, "");
  EXPECT_THAT(session->SetOption("weights", Sample("xiangqi-v1.qyw")).ToString(),
              HasSubstr("'xiangqi', not for dasanqi"));
  ASSERT_EQ(session->SetOption("tables", Sample("dasanqi-v1.qyt")), absl::OkStatus());
  ASSERT_TRUE(session->game().SetPosition("XX..........O.X......... X 0 0 0").ok());
  EXPECT_EQ(session->Search({.limits = {.depth = 1}})->lines[0].score, WinIn(1));
}

// The values are those that the release which wrote the files gave.
TEST_F(Training, WeightsOfTheFirstLayoutEvaluateAsTheyDid) {
  const auto shogi = testing::NewSession("shogi", "alphabeta");
  ASSERT_EQ(shogi->SetOption("weights", Sample("shogi-v1.qyw")), absl::OkStatus());
  ASSERT_TRUE(shogi->game().PlayAll("7g7f 3c3d 5i6h 5a4b 6h7h").ok());
  EXPECT_EQ(shogi->Opinion("evaluation").value(), "2");
  ASSERT_TRUE(
      shogi->game()
          .SetPosition("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1")
          .ok());
  EXPECT_EQ(shogi->Opinion("evaluation").value(), "-505");

  const auto xiangqi = testing::NewSession("xiangqi", "alphabeta");
  ASSERT_EQ(xiangqi->SetOption("weights", Sample("xiangqi-v1.qyw")), absl::OkStatus());
  ASSERT_TRUE(xiangqi->game().PlayAll("h2e2 h9g7 e0e1").ok());
  EXPECT_EQ(xiangqi->Search({.limits = {.depth = 1}})->lines[0].score, 140);

  const auto renju = testing::NewSession("renju", "alphabeta");
  ASSERT_EQ(renju->SetOption("weights", Sample("gomoku-v1.qyw")), absl::OkStatus());
  ASSERT_TRUE(renju->game().PlayAll("l4 j7 i11 i12 h10 g9 h11 g11 g10 j10").ok());
  EXPECT_EQ(renju->Search({.limits = {.depth = 1}})->lines[0].score, 195);
}

TEST_F(Training, WeightsOfVersionTwoEvaluateAsTheyDid) {
  const auto session = testing::NewSession("xiangqi", "alphabeta");
  ASSERT_EQ(session->SetOption("weights", Sample("xiangqi-v2.qyw")), absl::OkStatus());
  ASSERT_TRUE(session->game().PlayAll("h2e2 h9g7 e0e1").ok());
  EXPECT_EQ(session->Search({.limits = {.depth = 1}})->lines[0].score, 145);
}

TEST_F(Training, WeightsOfVersionThreeEvaluateAsTheyDid) {
  std::filesystem::copy(Sample("gomoku-v3.qyw.gz"), folder_);
  ASSERT_EQ(Run("gunzip gomoku-v3.qyw.gz").status, 0);
  const auto renju = testing::NewSession("renju", "alphabeta");
  ASSERT_EQ(renju->SetOption("weights", (folder_ / "gomoku-v3.qyw").string()), absl::OkStatus());
  ASSERT_TRUE(renju->game().PlayAll("l4 j7 i11 i12 h10 g9 h11 g11 g10 j10").ok());
  EXPECT_EQ(renju->Search({.limits = {.depth = 1}})->lines[0].score, 53);
}

TEST_F(Training, ARunOfVersionOneGoesOnWithTheGamesThatItHas) {
  std::filesystem::copy(Sample("games-1.jsonl"), folder_);
  const Ending ending = Run(
      "qiyuan train xiangqi --dir . --weights none --games 40 --nodes 2 --epochs 1 --test-games 0");
  EXPECT_THAT(ending.errors, HasSubstr("playing 39 games"));
  EXPECT_THAT(Read("candidate-1.qyw"), HasSubstr("of 40 games"));
}

TEST_F(Training, TuningPrintsAValueThatTheOptionTakes) {
  const Ending ending = Run(
      "qiyuan tune othello --rounds 3 --nodes 50 --from history_weight=7 --only lmr_factor --json");
  ASSERT_EQ(ending.status, 0) << ending.errors;
  const std::string tuning = ending.Report()["tuning"];
  EXPECT_THAT(tuning, ::testing::StartsWith("history_weight=7,lmr_factor="));

  const auto search = [](const std::string& value) {
    const auto session = testing::NewSession("othello", "alphabeta");
    EXPECT_EQ(session->SetOption("tuning", value), absl::OkStatus());
    return session->Search({.limits = {.depth = 10}})->nodes;
  };
  EXPECT_GT(search(tuning + ",lmr_factor=0,mpc_confidence=0,rfp_depth=0"), search(""));
}

TEST_F(Training, TuningGivesFewerRolloutsThanOtherNodes) {
  ASSERT_EQ(Run("qiyuan tune doudizhu --rounds 1 --threads 1 --out tuned.jsonl").status, 0);
  EXPECT_THAT(Read("tuned.jsonl"), HasSubstr(R"("100")"));
}

TEST_F(Training, TuningGoesOnAfterAKillAndTakesInShards) {
  const std::string tune = "qiyuan tune othello --rounds 6 --nodes 50 --threads 1 --json ";
  const Json whole = Run(tune + "--out whole.jsonl").Report();
  std::filesystem::copy_file(folder_ / "whole.jsonl", folder_ / "cut.jsonl");
  std::filesystem::resize_file(folder_ / "cut.jsonl", Read("whole.jsonl").size() - 50);
  EXPECT_EQ(Run(tune + "--out cut.jsonl").Report(), whole);
  EXPECT_EQ(Read("cut.jsonl"), Read("whole.jsonl"));

  EXPECT_EQ(Run(tune + "--shard 0/2 --out a.jsonl").Report()["rounds"], 3);
  EXPECT_EQ(Run(tune + "--shard 1/2 --out b.jsonl").Report()["rounds"], 3);
  const Ending merged = Run(tune + "--base a.jsonl,b.jsonl,a.jsonl --out all.jsonl");
  EXPECT_THAT(merged.errors, HasSubstr("Going on after 6 rounds"));
  EXPECT_EQ(Run(tune + "--out all.jsonl").Report(), merged.Report());

  const Ending other = Run(tune + "--seed 5 --out whole.jsonl");
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.errors, HasSubstr("seed 0, not 5"));
}

TEST_F(Training, ReadsATuningFileOfVersion1) {
  const Ending ending = Run(absl::StrCat(
      "qiyuan tune othello --rounds 2 --nodes 50 --from lmr_factor=0.5 --only lmr_factor --base ",
      Sample("tuning-v1.jsonl")));
  EXPECT_THAT(ending.errors, HasSubstr("Going on after 2 rounds"));
  EXPECT_EQ(ending.output, "lmr_factor=0.558\n");
}

TEST(Tuning, EachOfTheFinerTechniquesChangesTheSearchAndKeepsAMate) {
  const auto search = [](const std::string& tuning, const std::string& position) {
    const auto session = testing::NewSession("xiangqi", "alphabeta");
    EXPECT_EQ(session->SetOption("tuning", tuning), absl::OkStatus());
    EXPECT_EQ(session->SetOption("weights", "none"), absl::OkStatus());
    EXPECT_EQ(session->game().SetPosition(position), absl::OkStatus());
    return session->Search({.limits = {.depth = 9}}).value();
  };
  const std::string open = "r1bakab1r/9/1cn3nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w";
  const std::string mate = "4k4/9/9/9/9/9/9/9/R8/1R1K5 w";
  for (const std::string name :
       {"lmr_policy=", "lmr_node_type=", "lmr_deeper_margin=", "aspiration_reduction=",
        "double_extension_margin=", "parent_history_weight=", "correction_history=",
        "tt_doubt_depth=", "hindsight_margin=", "lmr_extension=", "lmr_first_move=",
        "alpha_raise_reduction=", "negative_extension="}) {
    const std::string start = "aspiration_window=4,singular_depth=4," + name;
    EXPECT_NE(search(start + "0", open).nodes, search(start + "3", open).nodes) << name;
    EXPECT_TRUE(IsWin(search(start + "3", mate).lines[0].score)) << name;
  }
}

TEST(Spsa, ClimbsTowardsTheBestValuesThroughNoise) {
  constexpr int kTrials = 4000;
  Spsa spsa({{"margin", 100, 0, 1000, true}, {"factor", 1, 0, 3, false}}, kTrials);
  const auto strength = [](const std::string& text) {
    const double margin = std::stod(text.substr(text.find('=') + 1));
    const double factor = std::stod(text.substr(text.rfind('=') + 1));
    return -std::pow((margin - 160) / 150, 2) - std::pow(factor - 0.6, 2);
  };
  Rng rng(1);
  for (int trial = 0; trial < kTrials; ++trial) {
    const Spsa::Signs signs = spsa.Draw(rng);
    const double edge =
        strength(spsa.Perturbed(signs, 1, rng)) - strength(spsa.Perturbed(signs, -1, rng));
    spsa.Learn(signs, 2 * rng.Unit() - 1 < edge ? 1 : -1);
  }
  EXPECT_NEAR(spsa.parameters()[0].value, 160, 20);
  EXPECT_NEAR(spsa.parameters()[1].value, 0.6, 0.15);
}

}  // namespace
}  // namespace qiyuan::train
