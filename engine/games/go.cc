#include "engine/interface/binding.h"
#include "engine/interface/symmetries.h"
#include "eval/go/knowledge.h"
#include "rules/go/encoding.h"
#include "rules/go/notation.h"

namespace qiyuan::inline QIYUAN_ISA::go {

void Register(GameTable& table) {
  table.push_back(Bind<Notation, Knowledge, Encoding>({
      .name = "go",
      .titles = {"围棋"},
      .summary = "Go (weiqi) under Chinese, Japanese, Korean, AGA or New Zealand rules",
      .notation = "Moves: a point such as D4 (A1 at the bottom left, no column I), or pass.\n"
                  "Positions: rows of . X O from the top, joined by /; X or O to move; then, if\n"
                  "needed, the ko point or -, the passes in a row, the stones captured by Black\n"
                  "and by White, and the handicap: .../.X./... O - 0 0 0 0",
      .options = Notation::Options(),
      .named_rules = {{"chinese", ""},
                      {"japanese", "komi=6.5,scoring=territory,ko=simple"},
                      {"korean", "komi=6.5,scoring=territory,ko=simple"},
                      {"aga", "compensation=n-1,ko=situational"},
                      {"new-zealand", "komi=7,compensation=0,suicide=yes,ko=situational"},
                      {"tromp-taylor", "compensation=0,suicide=yes"}},
      .typical_moves = 120,
      .opening_plies = 4,
      .refereeing = {.colours = {"黑", "白"}},
      .records = {.checks = GameInfo::Records::Checks::kInAnyOrder,
                  .has_margin = true,
                  .ends_by_agreement = true},
      .books = {.fields = 2, .symmetries = SquareSymmetries},
      .sample_specs = {"go:size=5", "go:size=2,komi=0", "go:size=7,handicap=2,compensation=n-1",
                       "go:size=6,komi=-3,scoring=territory,ko=simple",
                       "go:size=4,suicide=yes,ko=situational"},
  }));
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
