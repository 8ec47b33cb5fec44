#include "eval/othello/margin_tester.h"

#include <algorithm>
#include <utility>

#include "eval/othello/last_squares.h"
#include "eval/othello/look_ahead.h"
#include "eval/othello/regions.h"
#include "eval/othello/scale.h"
#include "eval/othello/stability.h"

namespace qiyuan::inline QIYUAN_ISA::othello {
namespace {

using disc_scale::kDisc;

// By empty squares: where each dearer technique starts to repay its cost.
constexpr int kLastEmpties = 5;  // Up to here moves are not even sorted.
constexpr int kFarEmpties = 11;  // The shared table, the evaluation and guesses.
constexpr int kKnownCutEmpties = 12;
constexpr int kSharedEmpties = 14;  // Threads divide the moves.

constexpr std::uint64_t kNodesBetweenPolls = 4096;
// A look ahead cannot be stopped, so beyond so many empty squares it goes no deeper.
constexpr int kFarthestLook = 29;

// The most that the mover can get if the opponent keeps its stable discs. They are counted only
// where the bar is high enough for that to matter often.
int Ceiling(const Board& board, int bar) {
  const Bitboard empties = board.Empties();
  if (bar < 2 * Count(empties) - 12 || kSquares - 2 * Count(board.foe) > bar) return kSquares;
  return kSquares - 2 * Count(Stability(empties).StableAmong(board.foe));
}

template <int kEmpties>
int TestFewSquares(const Board& board, int bar, std::uint64_t& nodes) {
  const Bitboard empties = board.Empties();
  if constexpr (kEmpties == 1) {
    return empties == 0 ? board.FinalMargin() : PlayLastSquare(board.own, First(empties));
  } else {
    if (Count(empties) < kEmpties) return TestFewSquares<kEmpties - 1>(board, bar, nodes);
    return TestLastSquares<kEmpties>(board, bar, OddQuadrants(empties), nodes);
  }
}

}  // namespace

int MarginTester::Test(const Board& board, int bar, Rigour rigour) {
  rigour_ = rigour;
  for (;;) {
    unwinding_ = stopped_;
    const int bound = TestAny(board, bar);
    if (stopped_ || !unwinding_) return bound;
  }
}

int MarginTester::TestAny(const Board& board, int bar) {
  const int empties = Count(board.Empties());
  if (empties >= kFarEmpties) return TestFar(board, bar);
  if (empties <= kLastEmpties) return TestFewSquares<kLastEmpties>(board, bar, nodes_);
  return TestNear(board, board.Moves(), bar, OddQuadrants(board.Empties()));
}

int MarginTester::TestNear(const Board& board, Bitboard moves, int bar, Bitboard odd) {
  ++nodes_;
  if (moves == 0) {
    const Bitboard replies = board.Passed().Moves();
    return replies == 0 ? board.FinalMargin() : -TestNear(board.Passed(), replies, -bar, odd);
  }
  Recent& recent =
      recent_[(board.own * kGoldenRatio64 + board.foe) * kGoldenRatio64 >> (64 - kRecentBits)];
  MarginBounds known = recent.board == board ? recent.bounds : MarginBounds{};
  if (known.Settles(bar)) return known.BoundFor(bar);
  if (const int ceiling = Ceiling(board, bar); ceiling < bar) return ceiling;

  const bool last_follow = Count(board.Empties()) == kLastEmpties + 1;
  int best = -kSquares;
  Children children(board, moves, odd);
  do {
    const Child child = children.PopBest();
    const Bitboard child_odd = odd ^ QuadrantOf(child.square);
    best = std::max(best, last_follow
                              ? -TestLastSquares<kLastEmpties>(child.board, -bar, child_odd, nodes_)
                              : -TestNear(child.board, child.replies, -bar, child_odd));
  } while (best < bar && !children.empty());
  known.Narrow(best, bar, MarginBounds::kNoSquare);
  recent = {board, known};
  return best;
}

int MarginTester::TestFar(const Board& board, int bar) {
  if (++nodes_ >= kNodesBetweenPolls) CheckIn();
  if (unwinding_) return 0;
  const Bitboard moves = board.Moves();
  if (moves == 0) return board.IsFinished() ? board.FinalMargin() : -TestFar(board.Passed(), -bar);
  if (const int ceiling = Ceiling(board, bar); ceiling < bar) return ceiling;
  MarginBounds known = table_.Find(board);
  if (Settles(known, bar)) return known.BoundFor(bar);
  if (const std::optional<int> guess = Guess(board, bar)) return *guess;

  const std::uint64_t earlier_guesses = guesses_;
  const Verdict verdict = Count(board.Empties()) >= kSharedEmpties
                              ? TestAmongOthers(board, moves, known.best, bar)
                              : TestMoves(board, moves, known.best, bar);
  if (unwinding_) return 0;
  const Rigour rigour = guesses_ == earlier_guesses ? kExact : rigour_;
  if (known.rigour != rigour) known = {.best = known.best, .rigour = rigour};
  known.Narrow(verdict.bound, bar, verdict.square);
  table_.Store(board, known);
  return verdict.bound;
}

MarginTester::Verdict MarginTester::TestAmongOthers(const Board& board, Bitboard moves,
                                                    Square favourite, int bar) {
  open_.Add({board, bar});
  table_.SetBusy(board, true);
  const Verdict verdict = TestMoves(board, moves, favourite, bar);
  table_.SetBusy(board, false);
  open_.Resize(open_.size() - 1);
  return verdict;
}

// Once another thread has answered a question that this one is still working on, it starts again
// from the root, and the table leads it to what is left.
void MarginTester::CheckIn() {
  stopped_ = poll_(std::exchange(nodes_, 0)) || stopped_;
  const auto is_answered = [&](const Question& open) {
    return Settles(table_.Find(open.board), open.bar);
  };
  unwinding_ = unwinding_ || stopped_ || std::ranges::any_of(open_, is_answered);
}

bool MarginTester::Settles(const MarginBounds& known, int bar) {
  if (known.rigour < rigour_ || !known.Settles(bar)) return false;
  if (known.rigour != kExact) ++guesses_;
  return true;
}

// ProbCut: a shallow search that misses the bar by more than its usual error is believed.
std::optional<int> MarginTester::Guess(const Board& board, int bar) {
  if (rigour_ == kExact) return std::nullopt;
  const int depth = (std::min(Count(board.Empties()), kFarthestLook) - 10) / 4 * 2;
  const Score error = rigour_ == kHasty ? 6 * kDisc : 12 * kDisc;
  const int side = evaluator_.Evaluate(board) > bar * kDisc ? 1 : -1;
  const Score mark = bar * kDisc + side * error;
  if (side * (LookAhead(evaluator_, board, depth, mark - 1, mark + 1, nodes_) - mark) <= 0)
    return std::nullopt;
  ++guesses_;
  return bar + side;
}

MarginTester::Verdict MarginTester::TestMoves(const Board& board, Bitboard moves, Square favourite,
                                              int bar) {
  const int empties = Count(board.Empties());
  Children children(board, moves, OddQuadrants(board.Empties()));
  if (empties > kFarEmpties) {
    for (const Child& child : children) table_.Prefetch(child.board);
  }
  if (empties >= kKnownCutEmpties) {
    if (const std::optional<Verdict> cut = FindKnownCut(children, bar)) return *cut;
  }
  Verdict best;
  const auto test = [&](const Child& child) {
    const int bound = -TestAny(child.board, -bar);
    if (bound > best.bound) best = {bound, child.square};
    return bound > bar || unwinding_;
  };
  const bool has_favourite = favourite != MarginBounds::kNoSquare;
  if (has_favourite) {
    children.Favour(favourite);
  } else {
    Appraise(children, empties, bar);
  }
  if (test(children.PopBest())) return best;

  // The first move has failed, so probably all will, and threads can take one each.
  if (has_favourite) Appraise(children, empties, bar);
  MoveList<Child, kSquares> taken;
  while (!children.empty()) {
    const Child child = children.PopBest();
    if (empties > kSharedEmpties && table_.IsBusy(child.board)) {
      taken.Add(child);
    } else if (test(child)) {
      return best;
    }
  }
  for (const Child& child : taken) {
    if (test(child)) break;
  }
  return best;
}

// The enhanced transposition cut-off: some move may lead to a board that is already settled.
std::optional<MarginTester::Verdict> MarginTester::FindKnownCut(Children& children, int bar) {
  for (const Child& child : children) {
    const MarginBounds known = table_.Find(child.board);
    if (-known.upper > bar && Settles(known, -bar)) return Verdict{-known.upper, child.square};
  }
  return std::nullopt;
}

// Adds the evaluation to each move's promise, looking further ahead the larger the tree.
void MarginTester::Appraise(Children& children, int empties, int bar) {
  const int depth = std::max(0, (std::min(empties, kFarthestLook) - 14) / 3);
  const Score low = (bar - 32) * kDisc;
  const Score high = (bar + 32) * kDisc;
  for (Child& child : children) {
    const Score score = -LookAhead(evaluator_, child.board, depth, -high, -low, nodes_);
    child.promise += std::min(score, high) / 8;
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
