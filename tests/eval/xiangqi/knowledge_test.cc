#include "eval/xiangqi/knowledge.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "eval/xiangqi/evaluation.h"
#include "tests/eval/learn/sums.h"
#include "tests/rules/xiangqi/games.h"

namespace qiyuan::xiangqi {
namespace {

Score Value(absl::string_view fen) { return Evaluation(After(fen)); }

// The same game with the colours swapped, or with left and right swapped.
Position Reflected(const Position& position, bool swaps_colours) {
  Position::Layout layout = {};
  for (const Point point : PointsOf(position.Occupied())) {
    const Piece piece = position.At(point);
    if (swaps_colours) {
      layout[SeenBy(kBlack, point)] = PieceOf(Opponent(SideOf(piece)), KindOf(piece));
    } else {
      layout[PointAt(kFiles - 1 - FileOf(point), RankOf(point))] = piece;
    }
  }
  return {layout, position.ToMove() ^ swaps_colours, position.quiet_plies(), 1};
}

TEST(XiangqiEvaluation, FavoursNoColourAndNoWing) {
  for (const Position& position : RandomPositions(20)) {
    for (const bool swaps_colours : {false, true}) {
      ASSERT_EQ(Evaluation(Reflected(position, swaps_colours)), Evaluation(position))
          << Notation::PositionText(position);
    }
  }
}

TEST(XiangqiEvaluation, IsItsDescription) {
  testing::ExpectEvaluationIsItsDescription<Knowledge>(RandomPositions(3), 1);
  // A network that is alone fades with the plies since a capture.
  std::vector<Position> positions = RandomPositions(3);
  for (Position& position : positions) position = {position.layout(), position.ToMove(), 0, 1};
  testing::ExpectEvaluationIsItsDescription<Knowledge>(
      positions, 1, {{.width = 64, .layers = {16}, .by_king = true, .is_alone = true}});
}

// The engine plays the mirror image of what training is told with the second symmetry.
TEST(XiangqiLearning, TheOrderOfQuietMovesIsThePolicyOfTheirDescription) {
  const auto weights = testing::RandomWeights(Knowledge::DefaultTraining(),
                                              {{.width = 32, .by_king = true, .has_policy = true}});
  Knowledge knowledge;
  knowledge.UseWeights(weights);
  for (const Position& position : RandomPositions(1)) {
    Position::MoveList moves;
    Knowledge::GenerateQuiet(position, moves);
    if (position.InCheck() || moves.empty()) continue;
    const Move image = Move::Between(ImageOf(moves[0].from, 1), ImageOf(moves[0].to, 1));
    int order = 0;
    knowledge.OrderQuiet(Reflected(position, false), {&image, 1}, {&order, 1});
    ASSERT_EQ(order, testing::PlainLogit(Knowledge::Describe(position, 1),
                                         Knowledge::PolicyOutputs(position, moves[0], 1),
                                         weights->network) /
                         4);
  }
}

TEST(XiangqiEvaluation, IsDescribedInAMirrorToo) {
  for (const Position& position : RandomPositions(1)) {
    auto mirrored = Knowledge::Describe(position, 1).inputs;
    auto reflected = Knowledge::Describe(Reflected(position, false), 0).inputs;
    ASSERT_TRUE(std::ranges::is_permutation(mirrored[0], reflected[0]));
    ASSERT_TRUE(std::ranges::is_permutation(mirrored[1], reflected[1]));
  }
}

TEST(XiangqiEvaluation, FearsAnOpenCannon) {
  const Score screened = Value("r3kab1r/4a4/n3b3n/9/4C4/9/9/9/9/RNBAKABNR w");
  const Score open = Value("r1bakab1r/9/n7n/9/4C4/9/9/9/9/RNBAKABNR w");
  EXPECT_GT(open, screened + 100);
}

TEST(XiangqiEvaluation, KnowsTheBookEndings) {
  EXPECT_LT(Value("2bak4/4a4/4b4/9/9/9/9/9/9/R4K3 w"), 300);  // A chariot against four guards.
  EXPECT_GT(Value("2bak4/4a4/9/9/9/9/9/9/9/R4K3 w"), 600);    // Against three.
  EXPECT_LT(Value("4k4/9/9/9/9/9/9/9/9/C4K3 w"), 50);         // A cannon with no screen.
  EXPECT_GT(Value("4k4/9/9/9/9/9/9/9/9/C2A1K3 w"), 400);
}

bool Gains(absl::string_view fen, absl::string_view move, Score threshold) {
  const Position position = After(fen);
  return Knowledge::SeeAtLeast(position, *Notation::ParseMove(position, move), threshold);
}

TEST(XiangqiExchanges, FollowTheScreens) {
  EXPECT_TRUE(Gains(kStart, "h2h9", 0));  // A cannon for a horse.
  EXPECT_FALSE(Gains(kStart, "h2h9", 1));
  // The chariot was the screen of the cannon behind it, which so cannot take back.
  EXPECT_TRUE(Gains("3k5/9/9/9/9/c1R1n4/9/9/9/5K3 w", "c4e4", 400));
  // Its leaving turns two screens into one.
  EXPECT_FALSE(Gains("3k5/9/9/9/9/cpR1n4/9/9/9/5K3 w", "c4e4", 0));
}

TEST(XiangqiExchanges, TheGeneralTakesOnlyTheUnprotected) {
  EXPECT_FALSE(Gains("4k4/R3a4/9/9/9/9/9/9/9/5K3 w", "a8e8", 0));
  EXPECT_TRUE(Gains("4k4/R3a3R/9/9/9/9/9/9/9/5K3 w", "a8e8", 100));
}

TEST(XiangqiKnowledge, StagesListEachMoveOnce) {
  for (const Position& position : RandomPositions(10)) {
    Position::MoveList staged;
    Knowledge::GenerateForcing(position, 0, staged);
    const int forcing = staged.size();
    Knowledge::GenerateQuiet(position, staged);
    const Position::MoveList all = MovesOf(position);
    ASSERT_TRUE(std::is_permutation(staged.begin(), staged.end(), all.begin(), all.end()));
    for (int index = 0; index < staged.size(); ++index) {
      ASSERT_EQ(Knowledge::IsForcing(position, staged[index]), index < forcing);
      ASSERT_LT(Knowledge::HistorySlot(position, staged[index]), Knowledge::kHistorySlots);
    }
  }
}

TEST(XiangqiKnowledge, SeesStalemateAtAGlance) {
  EXPECT_EQ(Knowledge::Probe(After("9/5R3/4k4/CP7/9/9/9/3K5/9/9 b")), LossIn(0));
  EXPECT_EQ(Knowledge::Probe(After("9/2R6/4k4/CP7/9/9/9/3K5/9/9 b")), std::nullopt);
}

TEST(XiangqiKnowledge, PassesOnlyWithWaitingMovesToSpare) {
  EXPECT_TRUE(Knowledge::MayPlayNullMove(After(kStart)));
  EXPECT_FALSE(Knowledge::MayPlayNullMove(After("4k4/4a4/9/9/9/4N4/9/9/9/5K3 w")));
}

TEST(XiangqiKnowledge, PriorsFavourAFreePiece) {
  const Position position = After(kStart, "h2h6 b7b4 a0a1 b4a4");
  const Position::MoveList moves = MovesOf(position);
  std::vector<float> weights(moves.size());
  Knowledge::WeighMoves(position, {moves.begin(), moves.end()}, weights);
  const int best = std::max_element(weights.begin(), weights.end()) - weights.begin();
  EXPECT_EQ(Notation::MoveText(position, moves[best]), "a3a4");
}

}  // namespace
}  // namespace qiyuan::xiangqi
