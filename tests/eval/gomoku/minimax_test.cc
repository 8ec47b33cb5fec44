#include "tests/support/minimax.h"

#include "eval/gomoku/knowledge.h"
#include "rules/gomoku/notation.h"

namespace qiyuan::testing {

TEST(AlphaBeta, EqualsMinimaxWithoutSelectivity) {
  ExpectAlphaBetaEqualsMinimax<gomoku::Notation, gomoku::Knowledge>("gomoku:size=7", 3);
}

}  // namespace qiyuan::testing
