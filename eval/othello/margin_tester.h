#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "eval/othello/children.h"
#include "eval/othello/endgame_table.h"
#include "eval/othello/evaluation.h"
#include "rules/othello/board.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

// How far a test trusts the evaluation to skip lines that look settled. Only kExact proves.
enum Rigour : std::uint8_t { kHasty = 1, kCareful, kExact };

// One thread's null-window search to the end of the game. Threads that run the same test on one
// table share its work, in the manner of ABDADA (Weill, 1996).
class MarginTester {
 public:
  MarginTester(const Evaluator& evaluator, EndgameTable& table, const Poll& poll)
      : evaluator_(evaluator), table_(table), poll_(poll) {}
  ~MarginTester() { poll_(nodes_); }

  // A bound on the mover's margin, on the same side of the odd `bar` as the margin. Means nothing
  // once stopped.
  int Test(const Board& board, int bar, Rigour rigour);

  const Evaluator& evaluator() const { return evaluator_; }
  bool stopped() const { return stopped_; }

 private:
  struct Verdict {
    int bound = -kSquares - 1;
    Square square = MarginBounds::kNoSquare;
  };

  struct Question {
    Board board;
    int bar;
  };

  // Boards near the end come back soon or never, so they have a table that stays in the cache.
  struct Recent {
    Board board = {};
    MarginBounds bounds;
  };
  static constexpr int kRecentBits = 13;

  int TestAny(const Board& board, int bar);
  int TestNear(const Board& board, Bitboard moves, int bar, Bitboard odd);
  int TestFar(const Board& board, int bar);
  Verdict TestAmongOthers(const Board& board, Bitboard moves, Square favourite, int bar);
  void CheckIn();
  bool Settles(const MarginBounds& known, int bar);
  std::optional<int> Guess(const Board& board, int bar);
  Verdict TestMoves(const Board& board, Bitboard moves, Square favourite, int bar);
  std::optional<Verdict> FindKnownCut(Children& children, int bar);
  void Appraise(Children& children, int empties, int bar);

  const Evaluator& evaluator_;
  EndgameTable& table_;
  const Poll& poll_;
  std::vector<Recent> recent_ = std::vector<Recent>(1 << kRecentBits);
  Rigour rigour_ = kExact;
  std::uint64_t guesses_ = 0;          // A result is exact if this did not grow while it was found.
  std::uint64_t nodes_ = 0;            // Not yet reported.
  MoveList<Question, kSquares> open_;  // The large tests under way, from the root down.
  bool unwinding_ = false;             // Results mean nothing until the root is reached.
  bool stopped_ = false;
};

}  // namespace qiyuan::inline QIYUAN_ISA::othello
