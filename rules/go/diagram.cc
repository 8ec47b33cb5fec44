#include <algorithm>
#include <array>

#include "rules/go/handicap.h"
#include "rules/go/notation.h"
#include "rules/go/vertex.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// By colour.
using Symbols = std::array<const char*, 3>;

constexpr Symbols kAsciiSymbols = {".", "X", "O"};
constexpr Symbols kUnicodeSymbols = {"·", "●", "○"};

std::string ColumnLabels(int size) {
  std::string line = "  ";
  for (const char letter : kColumnLetters.substr(0, size)) line += {' ', letter};
  return line + "\n";
}

// Brackets mark the latest stone.
const char* GapBefore(Point point, Point last) {
  if (point == last) return "(";
  return point == last + 1 ? ")" : " ";
}

}  // namespace

std::string Notation::Diagram(const Position& position, Glyphs glyphs) {
  const Symbols& symbols = glyphs == Glyphs::kAscii ? kAsciiSymbols : kUnicodeSymbols;
  const Board& board = position.board();
  const int size = board.size();
  const std::vector<Point> stars = FixedHandicap(size, MostFixedHandicap(size));
  std::string text = ColumnLabels(size);
  for (int row = size - 1; row >= 0; --row) {
    absl::StrAppend(&text, absl::Dec(row + 1, absl::kSpacePad2));
    for (int column = 0; column < size; ++column) {
      const Point point = PointAt(column, row);
      const bool star = board[point] == kEmpty && std::count(stars.begin(), stars.end(), point) > 0;
      absl::StrAppend(&text, GapBefore(point, position.last()), star ? "+" : symbols[board[point]]);
    }
    absl::StrAppend(&text, GapBefore(PointAt(size, row), position.last()), row + 1, "\n");
  }
  const Ledger& ledger = position.ledger();
  return absl::StrCat(text, ColumnLabels(size), "Black (", symbols[kBlack], ") has captured ",
                      ledger.prisoners[0], ", White (", symbols[kWhite], ") ", ledger.prisoners[1],
                      "; komi ", ledger.komi, "\n");
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
