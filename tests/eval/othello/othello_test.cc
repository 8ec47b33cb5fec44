#include <algorithm>
#include <vector>

#include "eval/othello/endgame.h"
#include "eval/othello/knowledge.h"
#include "eval/othello/stability.h"
#include "gtest/gtest.h"
#include "search/memory.h"
#include "tests/eval/learn/sums.h"

namespace qiyuan::othello {
namespace {

const Evaluator& TheEvaluator() { return *BuiltInModel<Evaluator>(); }

Board RandomChild(const Board& board, Rng& rng) {
  Bitboard moves = board.Moves();
  if (moves == 0) return board.Passed();
  for (int skipped = rng.Below(Count(moves)); skipped > 0; --skipped) PopFirst(moves);
  return board.After(First(moves));
}

// By random play, which may end sooner.
Board RandomBoard(int empties, Rng& rng) {
  Board board = {.own = Bit(28) | Bit(35), .foe = Bit(27) | Bit(36)};
  while (Count(board.Empties()) > empties && !board.IsFinished()) board = RandomChild(board, rng);
  return board;
}

// Plain alpha-beta, which shares nothing with the solver but the rules.
int BruteForce(const Board& board, int alpha = -kSquares, int beta = kSquares) {
  if (board.IsFinished()) return board.FinalMargin();
  Bitboard moves = board.Moves();
  if (moves == 0) return -BruteForce(board.Passed(), -beta, -alpha);
  while (moves != 0 && alpha < beta) {
    alpha = std::max(alpha, -BruteForce(board.After(PopFirst(moves)), -beta, -alpha));
  }
  return alpha;
}

TEST(OthelloStability, StableDiscsAreNeverFlipped) {
  Rng rng(1);
  int found = 0;
  for (int game = 0; game < 300; ++game) {
    Board stable = {0, 0};
    for (Board board = RandomBoard(40, rng); !board.IsFinished(); board = RandomChild(board, rng)) {
      ASSERT_EQ(stable.own & ~board.own, 0U);
      stable.own |= Stability(board.Empties()).StableAmong(board.own);
      stable = stable.Passed();
    }
    found += Count(stable.own | stable.foe);
  }
  EXPECT_GT(found, 300 * 30);
}

TEST(OthelloEvaluation, IsItsDescription) {
  Rng rng(7);
  std::vector<Position> positions;
  for (int trial = 0; trial < 300; ++trial) {
    const Board board = RandomBoard(1 + trial % 60, rng);
    if (board.Moves() != 0) positions.emplace_back(board.own, board.foe, kBlack);
  }
  testing::ExpectEvaluationIsItsDescription<Knowledge>(positions, 14);
}

TEST(OthelloEvaluation, IsTheSameUpsideDown) {
  Rng rng(2);
  for (int trial = 0; trial < 500; ++trial) {
    const Board board = RandomBoard(trial % 60, rng);
    const Board flipped = {__builtin_bswap64(board.own), __builtin_bswap64(board.foe)};
    ASSERT_EQ(TheEvaluator().Evaluate(board), TheEvaluator().Evaluate(flipped));
  }
}

TEST(OthelloEvaluation, TheNarrowestWinOutranksEveryGuess) {
  Rng rng(3);
  for (int trial = 0; trial < 500; ++trial) {
    const Board board = RandomBoard(1 + trial % 59, rng);
    if (board.IsFinished()) continue;
    ASSERT_LT(std::abs(TheEvaluator().Evaluate(board)), disc_scale::OfFinalMargin(2));
  }
  EXPECT_EQ(disc_scale::Discs(Knowledge::FinalMargin(Position(Bit(0), 0, kWhite), kWhite)), -64);
}

class OthelloEndgame : public ::testing::Test {
 protected:
  // Small, so that entries are replaced, and never cleared.
  OthelloEndgame() { EXPECT_TRUE(memory_.Allocate(1 << 16)); }

  std::optional<Ending> Solve(const Board& board, int threads = 1) {
    return SolveEndgame(TheEvaluator(), board, memory_.bytes(), threads,
                        [](std::uint64_t) { return false; });
  }

  static void ExpectLineGivesMargin(const Board& board, const Ending& ending) {
    Position position(board.own, board.foe, kBlack);
    for (const Move move : ending.line) {
      Position::MoveList moves;
      position.GenerateMoves(moves);
      ASSERT_TRUE(moves.Contains(move));
      position.Play(move);
    }
    EXPECT_TRUE(position.Result().finished);
    EXPECT_EQ(position.Margin(kBlack), ending.margin);
  }

  SearchMemory memory_;
};

TEST_F(OthelloEndgame, AgreesWithBruteForce) {
  Rng rng(4);
  for (int trial = 0; trial < 183; ++trial) {
    Board board = RandomBoard(trial < 180 ? trial % 9 : 11, rng);
    // Lopsided boards have the passes and the early ends.
    const Bitboard turned = trial % 3 == 0 ? board.foe & (rng.Next() | rng.Next()) : 0;
    board = {board.own ^ turned, board.foe ^ turned};
    const Ending ending = Solve(board).value();
    ASSERT_EQ(ending.margin, BruteForce(board));
    ExpectLineGivesMargin(board, ending);
  }
}

TEST_F(OthelloEndgame, ThreadsFindTheBestOfTheMovesMargins) {
  Rng rng(5);
  for (int trial = 0; trial < 4; ++trial) {
    const Board board = RandomBoard(16, rng);
    const Ending ending = Solve(board, 3).value();
    int best = -kSquares;
    for (Bitboard moves = board.Moves(); moves != 0;) {
      best = std::max(best, -Solve(board.After(PopFirst(moves)))->margin);
    }
    EXPECT_EQ(ending.margin, best);
    ExpectLineGivesMargin(board, ending);
  }
}

TEST_F(OthelloEndgame, AStoppedSolveGivesNothingAndSpoilsNothing) {
  Rng rng(6);
  const Board board = RandomBoard(17, rng);
  std::uint64_t searched = 0;
  const auto poll = [&](std::uint64_t nodes) { return (searched += nodes) > 20000; };
  EXPECT_FALSE(SolveEndgame(TheEvaluator(), board, memory_.bytes(), 1, poll));
  EXPECT_LT(searched, 40000U);
  const int resumed = Solve(board)->margin;
  memory_.Zero();
  EXPECT_EQ(resumed, Solve(board)->margin);
}

}  // namespace
}  // namespace qiyuan::othello
