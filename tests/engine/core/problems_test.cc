// Composed problems, and what their setters ask of a solver.

#include "gmock/gmock.h"
#include "tests/support/specs.h"

namespace qiyuan::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Problems : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!NewGame("shogi").ok() || !NewGame("gomoku").ok()) GTEST_SKIP() << "needs shogi and gomoku";
  }

  Solution Answer(const std::string& spec, const std::string& position, SolveLimits limits,
                  int threads = 1) {
    game_ = NewGame(spec).value();
    EXPECT_EQ(position.find('/') == std::string::npos ? game_->PlayAll(position)
                                                      : game_->SetPosition(position),
              absl::OkStatus());
    const std::unique_ptr<Player> player = game_->NewPlayer();
    EXPECT_TRUE(player->Configure({.threads = threads, .hash_megabytes = 16}).ok());
    limits.nodes = 300'000;
    const Solution solution = player->Solve(*game_, limits, SearchControl()).value();
    for (const std::string& move : solution.line) EXPECT_EQ(game_->Play(move), absl::OkStatus());
    return solution;
  }

  std::unique_ptr<Game> game_;  // At the end of the line.
};

// Number 13 of Ito Kanju's Shogi Zuko (1755).
TEST_F(Problems, SolvesAClassicWithOneThreadOrTwo) {
  for (const int threads : {1, 2}) {
    const Solution solution =
        Answer("shogi", "2lS5/1kgp5/pB3+r3/3+b+P4/PlpgS4/9/9/9/9 b R2SP2g4n2l12p 1",
               {.threats_only = true}, threads);
    EXPECT_EQ(solution.verdict, Verdict::kWon);
    EXPECT_TRUE(game_->Result().WonBy(0));
  }
}

TEST_F(Problems, ASoundProblemHasOneKeyMove) {
  const Solution solution =
      Answer("shogi", "3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1", {.shortest = true});
  EXPECT_TRUE(solution.shortest);
  ASSERT_EQ(solution.line.size(), 3);
  EXPECT_EQ(solution.line[0], "9f5b+");
  EXPECT_THAT(solution.alternatives, IsEmpty());
  EXPECT_THAT(solution.undecided, IsEmpty());
}

TEST_F(Problems, AProofDoesNotPassToAHandThatGivesTheDefenderAPiece) {
  // The rook mates along the rank only while White has nothing but a pawn to put in between.
  const std::string board = "8k/7pp/9/9/9/9/9/9/K8 b ";
  EXPECT_EQ(Answer("shogi", board + "Rp 1", {.shortest = true}).line.size(), 1);
  EXPECT_EQ(Answer("shogi", "8k/6ppp/9/9/9/9/9/9/K8 b Rg 1", {.threats_only = true}).verdict,
            Verdict::kNoWinByThreats);
}

TEST_F(Problems, FutileInterpositionsCountInAGameButNotInAProblem) {
  const Solution problem =
      Answer("shogi", "8k/8p/9/9/9/9/9/9/R6L1 b r2b4g4s4n3l17p 1", {.shortest = true});
  EXPECT_TRUE(problem.shortest);
  EXPECT_EQ(problem.line.size(), 1);
  const Solution game =
      Answer("shogi", "8k/8p/9/9/9/9/9/K8/3R3L1 b p 1", {.threats_only = true, .shortest = true});
  EXPECT_GT(game.line.size(), 1);
  EXPECT_TRUE(game_->Result().WonBy(0));
}

TEST_F(Problems, NamesTheOtherFirstMovesThatWin) {
  const Solution solution = Answer("gomoku:size=9", "d5 a1 e5 a3 f5 h9", {.shortest = true});
  EXPECT_TRUE(solution.shortest);
  ASSERT_EQ(solution.line.size(), 3);
  EXPECT_THAT(solution.alternatives, ElementsAre(solution.line[0] == "c5" ? "g5" : "c5"));
}

}  // namespace
}  // namespace qiyuan::testing
