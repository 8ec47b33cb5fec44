#include "tests/support/minimax.h"

#include "eval/dasanqi/knowledge.h"
#include "rules/dasanqi/notation.h"

namespace qiyuan::testing {

TEST(AlphaBeta, EqualsMinimaxWithoutSelectivity) {
  ExpectAlphaBetaEqualsMinimax<dasanqi::Notation, dasanqi::Knowledge>("dasanqi", 9);
}

}  // namespace qiyuan::testing
