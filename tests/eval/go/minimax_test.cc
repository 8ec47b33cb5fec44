#include "tests/support/minimax.h"

#include "eval/go/knowledge.h"
#include "rules/go/notation.h"

namespace qiyuan::testing {

TEST(AlphaBeta, EqualsMinimaxWithoutSelectivity) {
  ExpectAlphaBetaEqualsMinimax<go::Notation, go::Knowledge>("go:size=5", 4);
}

}  // namespace qiyuan::testing
