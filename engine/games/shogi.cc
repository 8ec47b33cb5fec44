#include "engine/interface/binding.h"
#include "eval/shogi/knowledge.h"
#include "rules/shogi/encoding.h"
#include "rules/shogi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

void Register(GameTable& table) {
  table.push_back(Bind<Notation, Knowledge, Encoding>({
      .name = "shogi",
      .titles = {"将棋", "日本将棋"},
      .summary = "Japanese chess, in which captured pieces come back into play",
      .notation = "Moves are USI's: 7g7f, 8h2b+ to promote, P*5e to drop, win to declare.\n"
                  "Files run 9 to 1 from Black's left, and ranks a to i from White's side.\n"
                  "Positions are SFEN: the board, b or w, the hands and the move number.\n"
                  "  lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
      .options = Notation::Options(),
      .protocol = "usi",
      .typical_moves = 55,
      .opening_plies = 6,
      .records = {.checks = GameInfo::Records::Checks::kWithoutRepetition, .claim = "win"},
      .books = {.fields = 3, .has_text_books = true},
      .sample_specs = {"shogi", "shogi:handicap=rook-lance,impasse=24-point",
                       "shogi:handicap=10-piece,impasse=try"},
  }));
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
