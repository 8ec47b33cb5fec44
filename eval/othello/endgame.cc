#include "eval/othello/endgame.h"

#include <algorithm>
#include <atomic>

#include "eval/othello/evaluation.h"
#include "eval/othello/margin_tester.h"
#include "eval/othello/regions.h"
#include "eval/othello/scale.h"
#include "search/threads.h"

namespace qiyuan::inline QIYUAN_ISA::othello {
namespace {

// Closes in on the margin from an even `guess` by null-window tests, as MTD(f) does.
int CloseIn(MarginTester& tester, const Board& board, int guess, Rigour rigour) {
  int lower = -kSquares;
  int upper = kSquares;
  while (lower < upper && !tester.stopped()) {
    const int bar = guess == lower ? guess + 1 : guess - 1;
    guess = std::clamp(tester.Test(board, bar, rigour), lower, upper);
    (guess > bar ? lower : upper) = guess;
  }
  return guess;
}

// The cheap passes leave the exact one a good guess, and good moves in the table.
int FindMargin(MarginTester& tester, const Board& board) {
  int margin = static_cast<int>(disc_scale::Discs(tester.evaluator().Evaluate(board))) / 2 * 2;
  for (const Rigour rigour : {kHasty, kCareful, kExact})
    margin = CloseIn(tester, board, margin, rigour);
  return margin;
}

// A move that keeps the board's exact `margin`.
Move FindBestMove(MarginTester& tester, const EndgameTable& table, const Board& board, int margin) {
  Children children(board, board.Moves(), OddQuadrants(board.Empties()));
  if (children.empty()) return Move::Pass();
  children.Favour(table.Find(board).best);
  for (;;) {
    const Child child = children.PopBest();
    if (children.empty() || -tester.Test(child.board, 1 - margin, kExact) >= margin) {
      return Move::At(child.square);
    }
  }
}

Ending FindEnding(MarginTester& tester, const EndgameTable& table, Board board) {
  Ending ending{FindMargin(tester, board), {}};
  for (int margin = ending.margin; !board.IsFinished() && !tester.stopped(); margin = -margin) {
    const Move move = FindBestMove(tester, table, board, margin);
    ending.line.push_back(move);
    board = move.IsPass() ? board.Passed() : board.After(move.square());
  }
  return ending;
}

}  // namespace

std::optional<Ending> SolveEndgame(const Evaluator& evaluator, const Board& board,
                                   std::span<std::byte> memory, int threads, const Poll& poll) {
  EndgameTable table(memory, board);
  std::atomic<bool> solved = false;
  const Poll poll_all = [&](std::uint64_t nodes) { return poll(nodes) || solved; };
  std::optional<Ending> result;
  RunOnThreads(threads, [&](int /*index*/) {
    MarginTester tester(evaluator, table, poll_all);
    Ending ending = FindEnding(tester, table, board);
    if (!tester.stopped() && !solved.exchange(true)) result = std::move(ending);
  });
  return result;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
