#include "tests/support/minimax.h"

#include "eval/othello/knowledge.h"
#include "rules/othello/notation.h"

namespace qiyuan::testing {

TEST(AlphaBeta, EqualsMinimaxWithoutSelectivity) {
  ExpectAlphaBetaEqualsMinimax<othello::Notation, othello::Knowledge>("othello", 12);
}

}  // namespace qiyuan::testing
