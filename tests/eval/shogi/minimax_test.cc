#include "tests/support/minimax.h"

#include "eval/shogi/knowledge.h"
#include "rules/shogi/notation.h"

namespace qiyuan::testing {

TEST(AlphaBeta, EqualsMinimaxWithoutSelectivity) {
  ExpectAlphaBetaEqualsMinimax<shogi::Notation, shogi::Knowledge>("shogi", 6);
}

}  // namespace qiyuan::testing
