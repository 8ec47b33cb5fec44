// The board from Black's side, three columns a square. As in KIF diagrams, a "v" marks White's
// Japanese pieces; the ASCII ones are SFEN's.

#include "absl/strings/str_cat.h"
#include "rules/shogi/names.h"
#include "rules/shogi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

constexpr const char* kKanji[kKinds] = {"・", "歩", "香", "桂", "銀", "角", "飛", "金",
                                        "玉", "と", "杏", "圭", "全", "馬", "龍"};
constexpr const char* kFileNumbers = "   9  8  7  6  5  4  3  2  1\n";
constexpr const char* kEdge = "+----------------------------+\n";

std::string Cell(Piece piece, Glyphs glyphs) {
  if (glyphs == Glyphs::kUnicode) {
    return absl::StrCat(ColorOf(piece) == kWhite ? "v" : " ", kKanji[KindOf(piece)]);
  }
  return absl::StrCat(IsPromoted(KindOf(piece)) ? " " : "  ", PieceText(piece));
}

std::string HandLine(const Position& position, Color color, Glyphs glyphs) {
  std::string line = absl::StrCat(ColorName(color), "'s hand:");
  for (const Kind kind : kHandKinds) {
    const int count = position.hand(color).Count(kind);
    if (count == 0) continue;
    absl::StrAppend(&line, " ",
                    glyphs == Glyphs::kUnicode ? kKanji[kind] : PieceText(MakePiece(color, kind)));
    if (count > 1) absl::StrAppend(&line, count);
  }
  return line + (position.hand(color).empty() ? " -\n" : "\n");
}

}  // namespace

std::string Notation::Diagram(const Position& position, Glyphs glyphs) {
  std::string text = absl::StrCat(HandLine(position, kWhite, glyphs), kFileNumbers, kEdge);
  for (int rank = 0; rank < kRanks; ++rank) {
    text += '|';
    for (int file = kFiles - 1; file >= 0; --file) {
      text += Cell(position.At(SquareAt(file, rank)), glyphs);
    }
    absl::StrAppend(&text, " | ", std::string(1, 'a' + rank), "\n");
  }
  return absl::StrCat(text, kEdge, HandLine(position, kBlack, glyphs));
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
