#include "tests/support/minimax.h"

#include "eval/xiangqi/knowledge.h"
#include "rules/xiangqi/notation.h"

namespace qiyuan::testing {

TEST(AlphaBeta, EqualsMinimaxWithoutSelectivity) {
  ExpectAlphaBetaEqualsMinimax<xiangqi::Notation, xiangqi::Knowledge>("xiangqi", 8);
}

}  // namespace qiyuan::testing
