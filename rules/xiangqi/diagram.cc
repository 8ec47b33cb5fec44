#include "absl/strings/str_cat.h"
#include "rules/xiangqi/names.h"
#include "rules/xiangqi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

// Without colour, only different characters tell the sides apart.
constexpr const char* kCharacters[kPieceCodes] = {"", "兵", "仕", "相", "傌", "炮", "俥", "帥",
                                                  "", "卒", "士", "象", "馬", "砲", "車", "將"};

// Two columns wide.
std::string Cell(const Position& position, Point point, Glyphs glyphs) {
  const Piece piece = position.At(point);
  if (piece == kNoPiece) return Has(kPalace[HalfOf(point)], point) ? "+ " : ". ";
  if (glyphs == Glyphs::kUnicode) return kCharacters[piece];
  return {kPieceLetters[piece], ' '};
}

}  // namespace

std::string Notation::Diagram(const Position& position, Glyphs glyphs) {
  constexpr char kFileLetters[] = "   a  b  c  d  e  f  g  h  i\n";
  std::string text = kFileLetters;
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    absl::StrAppend(&text, rank, "  ");
    for (int file = 0; file < kFiles; ++file) {
      absl::StrAppend(&text, Cell(position, PointAt(file, rank), glyphs), " ");
    }
    absl::StrAppend(&text, " ", rank, "\n");
    if (rank == kRanks / 2) {
      text += glyphs == Glyphs::kUnicode ? "   ~~~~ 楚河 ~~~~~~ 漢界 ~~~~\n"
                                         : "   ~~~~~~~~~~~~~~~~~~~~~~~~~\n";
    }
  }
  return absl::StrCat(text, kFileLetters, kSideNames[position.ToMove()], " to move",
                      position.InCheck() ? ", in check\n" : "\n");
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
