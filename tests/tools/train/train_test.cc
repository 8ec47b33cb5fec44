#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <numeric>

#include "tests/support/shell_fixture.h"
#include "tests/support/specs.h"
#include "tools/train/fit/fitter.h"
#include "tools/train/fit/rows.h"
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
  const auto cut = folder_ / "parts/games-1.2of3.jsonl";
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
       {"train junqi4", "train othello dasanqi", "train othello --width 64",
        "train othello --dir run --records games", "train go --dir go --records absent",
        "train chinese-checkers:players=3", "train xiangqi --width 40",
        "train othello --dir run --weights absent.qyw", "tune othello --only nmp_eval_divisor",
        "tune othello --from lmr_factor=fast", "tables othello file",
        "tables dasanqi file --stones 20"}) {
    const Ending ending = Run(absl::StrCat("qiyuan ", command));
    EXPECT_EQ(ending.status, 2) << command << ": " << ending.errors;
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "file"));
}

TEST_F(Training, VersionOneOfEachFileStaysReadable) {
  std::vector<SelfPlayedGame> games;
  ASSERT_EQ(ReadGameFile(Sample("games-1.jsonl"), "xiangqi",
                         [&](SelfPlayedGame game) {
                           games.push_back(std::move(game));
                           return absl::OkStatus();
                         }),
            absl::OkStatus());
  ASSERT_EQ(games.size(), 1);
  EXPECT_EQ(games[0].moves, "h2e2 h9g7 h0g2");
  EXPECT_THAT(games[0].scores, ::testing::ElementsAre(std::nullopt, -12, 30));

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

  const auto renju = testing::NewSession("renju", "alphabeta");
  ASSERT_EQ(renju->SetOption("weights", Sample("gomoku-v1.qyw")), absl::OkStatus());
  ASSERT_TRUE(renju->game().PlayAll("l4 j7 i11 i12 h10 g9 h11 g11 g10 j10").ok());
  EXPECT_EQ(renju->Search({.limits = {.depth = 1}})->lines[0].score, 195);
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

TEST(Rows, EveryInstructionSetAddsAlike) {
  constexpr int kWidth = 224;
  const std::vector<std::uint16_t> inputs = {2, 0, 2};
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  targets.push_back(HWY_BASELINE_SCALAR);
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<float> layer(kWidth);
    std::iota(layer.begin(), layer.end(), 0);
    std::vector<float> rows(3 * kWidth);
    AddToRows(layer, inputs, rows.data());
    AddRows(rows.data(), inputs, layer);
    for (int unit = 0; unit < kWidth; ++unit) {
      ASSERT_EQ(layer[unit], 6 * unit) << hwy::TargetName(target);
      ASSERT_EQ(rows[kWidth + unit], 0) << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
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

// The margin is one weight's, plus a bonus if exactly one of two inputs is on, which no sum gives.
TEST(Fitter, KeepsWhatTheStartKnowsAndTheDataDoNotMention) {
  const TrainingSettings training = {
      .name = "toy", .shape = {.terms = 2, .inputs = 1, .width = 64, .buckets = 1, .patterns = 2}};
  const Term terms[] = {{0, 1}};
  Corpus corpus;
  corpus.training.values.assign(100, {terms, nullptr, 0, 0.5F, 1, {}, 0});
  corpus.validation = corpus.training;
  corpus.patterns = {5, 9};
  const Weights start = {.width = 32,
                         .table = {0, 123, -45},
                         .rows = std::vector<std::int16_t>(64, 100),
                         .outputs = std::vector<std::int16_t>(64, 0),
                         .patterns = {9}};
  const Weights fitted =
      Fit(corpus, training, start, 1, 1, [](const FitProgress&) { return true; }).value();
  EXPECT_EQ(std::vector(fitted.table.begin() + 1, fitted.table.end()),
            (std::vector<std::int16_t>{123, 0, -45}));
  EXPECT_EQ(fitted.width, 64);
  EXPECT_NEAR(fitted.rows[31], 100, 1);
  EXPECT_NEAR(fitted.rows[32], 0, 15);
}

TEST(Fitter, LearnsATableANetworkAndAChoice) {
  const TrainingSettings training = {.name = "toy",
                                     .shape = {.terms = 3, .inputs = 2, .width = 32, .buckets = 1},
                                     .move_unit = 100,
                                     .scale = 100,
                                     .certainty = 1000,
                                     .fitting = {.epochs = 12, .spread = 1000}};
  const Term terms[] = {{0, 1}, {0, -1}, {1, 1}, {2, 1}};
  const std::uint16_t inputs[] = {0, 1};
  const Example moves[] = {{&terms[2], inputs, 0, 0, 1, {}, 0},
                           {&terms[3], inputs, 0, 0, 1, {}, 0},
                           {&terms[2], inputs, 0, 0, 1, {}, 0}};
  Corpus corpus;
  // Enough of them to outweigh the pull towards zero.
  for (int index = 0; index < 16000; ++index) {
    const int on = index % 4;
    const int sign = index / 4 % 2;
    const auto count = static_cast<std::uint8_t>(on == 3 ? 2 : on > 0);
    const float margin = (sign == 0 ? 0.7F : -0.7F) + (count == 1 ? 0.5F : 0);
    corpus.training.values.push_back({&terms[sign], &inputs[on == 2], 0, margin, 1, {count, 0}, 0});
    corpus.training.choices.emplace_back(&moves[on == 0], 2);
  }
  corpus.validation = corpus.training;
  FitProgress last;
  const Weights weights =
      Fit(corpus, training, Weights::Blank(training), 1, 2, [&](const FitProgress& progress) {
        last = progress;
        return true;
      }).value();
  EXPECT_LT(last.validation.value, 3);
  EXPECT_NEAR(weights.table[0], 70, 3);
  EXPECT_NEAR(weights.table[1] - weights.table[2], 100 * std::log(3), 10);
}

}  // namespace
}  // namespace qiyuan::train
