#include "tests/support/minimax.h"

#include "eval/chinese_checkers/knowledge.h"
#include "rules/chinese_checkers/notation.h"

namespace qiyuan::testing {

TEST(AlphaBeta, EqualsMinimaxWithoutSelectivity) {
  ExpectAlphaBetaEqualsMinimax<chinese_checkers::Notation, chinese_checkers::Knowledge>(
      "chinese-checkers:players=3", 3);
}

}  // namespace qiyuan::testing
