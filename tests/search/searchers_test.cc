#include "gtest/gtest.h"
#include "search/mcts/mcts.h"
#include "search/proof/solver.h"
#include "tests/search/toy_game.h"

namespace qiyuan::testing {
namespace {

struct Limits {
  std::uint64_t nodes = kUnlimitedNodes;
  int depth = 0;
  int lines = 1;
  int threads = 1;
};

class Searchers : public ::testing::Test {
 protected:
  std::span<std::byte> FreshMemory(std::size_t size = 1 << 18) {
    EXPECT_TRUE(memory_.Allocate(size));
    return memory_.bytes();
  }

  SearchResult<ToyPosition::Move> Search(auto&& searcher, const ToyPosition& root, Limits limits) {
    SearchLimiter limiter(control_, limits.nodes);
    return searcher.Search(
        {root, path_, MovesOf(root), limiter, limits.depth, limits.lines, limits.threads});
  }

  const SearchConfig<ToyKnowledge> toy_ = {};
  const SearchConfig<BlinkeredKnowledge> blinkered_ = {};
  SearchMemory memory_;
  SearchControl control_;
  Path<ToyPosition> path_;
};

TEST_F(Searchers, AlphaBetaEqualsMinimaxInEveryLine) {
  for (int seed = 0; seed < 150; ++seed) {
    const ToyPosition root{Mix(seed), 4 + seed % 5, 2 + seed % 2};
    const int depth = 1 + seed % 7;
    const auto result =
        Search(AlphaBeta<ToyKnowledge>(FreshMemory(), toy_), root, {.depth = depth, .lines = 4});
    ASSERT_EQ(result.lines.size(), MovesOf(root).size());
    EXPECT_EQ(result.lines[0].score, Minimax(root, root.ToMove(), depth)) << seed;
    for (const auto& line : result.lines) {
      EXPECT_EQ(line.score, Minimax(After(root, line.moves[0]), root.ToMove(), depth - 1, 1));
    }
  }
}

TEST_F(Searchers, ABareLastPlyAndBetterOrdersChangeNoScore) {
  const SearchConfig<HurriedKnowledge> hurried;
  for (int seed = 0; seed < 100; ++seed) {
    const ToyPosition root{Mix(seed), 4 + seed % 5, 2 + seed % 2};
    const auto result =
        Search(AlphaBeta<HurriedKnowledge>(FreshMemory(), hurried), root, {.depth = 6});
    EXPECT_EQ(result.lines[0].score, Minimax(root, root.ToMove(), 6)) << seed;
  }
}

TEST_F(Searchers, Star1EqualsTheMeanOverAllDraws) {
  const SearchConfig<ChancyKnowledge> chancy;
  int changed_by_chance = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const ToyPosition root{Mix(seed), 3 + seed % 5, 2 + seed % 2};
    const int depth = 1 + seed % 7;
    const auto result =
        Search(AlphaBeta<ChancyKnowledge>(FreshMemory(), chancy), root, {.depth = depth});
    EXPECT_EQ(result.lines[0].score, Minimax<ChancyKnowledge>(root, root.ToMove(), depth)) << seed;
    changed_by_chance += result.lines[0].score != Minimax(root, root.ToMove(), depth);
  }
  EXPECT_GT(changed_by_chance, 50);
}

TEST_F(Searchers, ThreadsThatShareATableAgreeWithMinimax) {
  for (int seed = 0; seed < 20; ++seed) {
    const ToyPosition root{Mix(seed), 9};
    const auto result =
        Search(AlphaBeta<ToyKnowledge>(FreshMemory(), toy_), root, {.depth = 9, .threads = 3});
    EXPECT_EQ(result.lines[0].score, Minimax(root, root.ToMove(), 9)) << seed;
  }
}

TEST_F(Searchers, MctsProvesWhatMinimaxDoes) {
  for (int seed = 0; seed < 60; ++seed) {
    const ToyPosition root{.key = Mix(seed), .plies_left = 5, .draws = false};
    const auto line = Search(Mcts<ToyKnowledge>(FreshMemory(), toy_), root,
                             {.nodes = 200'000, .threads = 1 + seed % 3})
                          .lines[0];
    EXPECT_EQ(line.score, Minimax(root, root.ToMove(), 5)) << seed;
    EXPECT_EQ(line.score, Minimax(After(root, line.moves[0]), root.ToMove(), 4, 1)) << seed;
  }
}

TEST_F(Searchers, APrunedListProvesNothingFalse) {
  int presumed = 0;
  for (int seed = 0; seed < 100; ++seed) {
    const ToyPosition root{.key = Mix(seed), .plies_left = 4, .draws = false};
    const Score truth = Minimax(root, root.ToMove(), 4);
    const Score by_alpha_beta =
        Search(AlphaBeta<BlinkeredKnowledge>(FreshMemory(), blinkered_), root, {.depth = 4})
            .lines[0]
            .score;
    const Score by_mcts =
        Search(Mcts<BlinkeredKnowledge>(FreshMemory(), blinkered_), root, {.nodes = 100})
            .lines[0]
            .score;
    EXPECT_TRUE(!IsProved(by_alpha_beta) || by_alpha_beta == truth) << seed;
    EXPECT_TRUE(!IsProved(by_mcts) || by_mcts == truth) << seed;
    presumed += IsWin(by_alpha_beta) != IsWin(truth);
  }
  EXPECT_GT(presumed, 10);
}

TEST_F(Searchers, MctsKeepsTheTreeAheadAndSearchesOnWhenItsPoolIsFull) {
  Mcts<ToyKnowledge> mcts(FreshMemory(1 << 14), toy_);
  ToyPosition root{Mix(7), 1000, 3};
  for (int ply = 0; ply < 6; ++ply) {
    const auto first = Search(mcts, root, {.nodes = 3000});
    EXPECT_GT(first.hash_permille, 950);
    root.Play(first.lines[0].moves[0]);
    std::uint64_t kept = 0;
    for (const auto& line : Search(mcts, root, {.nodes = 1, .lines = 4}).lines) kept += line.visits;
    EXPECT_GT(kept, first.lines[0].visits / 2);
  }
}

TEST_F(Searchers, TheSolverEqualsBruteForce) {
  std::array<int, 4> seen{};
  for (int seed = 0; seed < 200; ++seed) {
    ToyPosition position{Mix(seed), 3 + seed % 7};
    const Seat mover = position.ToMove();
    const Score truth = Minimax(position, mover, 10);
    SearchLimiter limiter(control_, kUnlimitedNodes);
    const auto proof = Solver<ToyKnowledge>(FreshMemory(), toy_, position, path_, limiter).Solve();
    ASSERT_EQ(proof.verdict, truth == 0  ? Verdict::kDrawn
                             : truth > 0 ? Verdict::kWon
                                         : Verdict::kLost);
    ++seen.at(static_cast<int>(proof.verdict));
    if (truth == 0) continue;
    for (const auto move : proof.line) position.Play(move);
    EXPECT_TRUE(position.Result().WonBy(truth > 0 ? mover : 1 - mover)) << seed;
  }
  EXPECT_GT(*std::min_element(seen.begin() + 1, seen.end()), 10);
}

TEST_F(Searchers, TheSolverDoesNotGuess) {
  const ToyPosition position{Mix(1), 90};
  SearchLimiter limiter(control_, 20'000);
  EXPECT_EQ(Solver<ToyKnowledge>(FreshMemory(), toy_, position, path_, limiter).Solve().verdict,
            Verdict::kUnknown);
}

TEST_F(Searchers, AStoppedSearchStillHasAMove) {
  control_.Stop();
  const ToyPosition root{Mix(3), 100};
  EXPECT_NE(Search(AlphaBeta<ToyKnowledge>(FreshMemory(), toy_), root, {}).lines.at(0).moves.at(0),
            0);
  EXPECT_NE(Search(Mcts<ToyKnowledge>(FreshMemory(), toy_), root, {}).lines.at(0).moves.at(0), 0);
}

TEST(CorrectionHistory, FollowTheErrorsOfOneStructureAndMover) {
  const CorrectionKeys seen = {CorrectionKey(1, 2), CorrectionKey(3, 4), CorrectionKey(5, 6),
                               CorrectionKey(7, 8)};
  const HashKey moves = CorrectionKey(9, 10);
  CorrectionHistory corrections;
  for (int search = 0; search < 100; ++search) corrections.Update(0, seen, moves, 300, 8);
  EXPECT_EQ(corrections.Sum(0, seen, moves), 5 * CorrectionHistory::kCounterLimit);
  EXPECT_EQ(corrections.Sum(0, {seen[0]}, 0), CorrectionHistory::kCounterLimit);
  EXPECT_EQ(corrections.Sum(1, seen, moves), 0);
  for (int search = 0; search < 10; ++search) corrections.Update(0, seen, moves, -300, 8);
  EXPECT_LT(corrections.Sum(0, seen, moves), 0);
}

}  // namespace
}  // namespace qiyuan::testing
