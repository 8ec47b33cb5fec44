// What a person or a GUI is shown of a position.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/gomoku/notation.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

bool IsForbidden(const Position& position, Point point) {
  return position.variant().HasFouls(kBlack) && position.board().IsEmpty(point) &&
         FoulAt(position.board(), point) != Foul::kNone;
}

bool IsInFive(const Position& position, Point point) {
  const Cell cell = position.board().At(point);
  const Colour colour = cell == Cell::kBlackStone ? kBlack : kWhite;
  return cell == StoneOf(colour) &&
         position.board().MakesFive(point, colour, position.variant().GoalOf(colour));
}

std::string PointsWhere(const Position& position, bool (*holds)(const Position&, Point)) {
  std::vector<std::string> names;
  position.board().ForEachPoint([&](Point point) {
    if (holds(position, point)) names.push_back(PointText(point));
  });
  return absl::StrJoin(names, " ");
}

std::string Glyph(const Position& position, Point point, Glyphs glyphs) {
  const bool ascii = glyphs == Glyphs::kAscii;
  if (std::count(position.offers().begin(), position.offers().end(), point) > 0) return "@";
  if (position.next_stone() == kBlack && IsForbidden(position, point)) return ascii ? "!" : "×";
  const int cell = static_cast<int>(position.board().At(point));
  constexpr const char* kCellSymbols[] = {"#", "●", "○", "·"};
  return ascii ? std::string(1, kCellLetters[cell]) : kCellSymbols[cell];
}

std::string Caption(const Position& position, Colour colour, Glyphs glyphs) {
  constexpr const char* kNames[][2] = {{"X Black", "O White"}, {"● Black", "○ White"}};
  std::string text =
      absl::StrCat(kNames[glyphs == Glyphs::kUnicode][colour], ": seat ", position.SeatOf(colour));
  if (position.variant().rule == Rule::kReplace) {
    absl::StrAppend(&text, ", ", position.StonesLeft(colour), " stones left");
  }
  return text;
}

}  // namespace

std::string Notation::Diagram(const Position& position, Glyphs glyphs) {
  const int size = position.board().size();
  std::string letters = "  ";
  for (int column = 0; column < size; ++column) letters += {' ', static_cast<char>('a' + column)};
  std::string text = letters + "\n";
  for (int row = size - 1; row >= 0; --row) {
    absl::StrAppend(&text, absl::Dec(row + 1, absl::kSpacePad2));
    for (int column = 0; column < size; ++column) {
      absl::StrAppend(&text, " ", Glyph(position, PointAt(column, row), glyphs));
    }
    absl::StrAppend(&text, " ", row + 1, "\n");
  }
  absl::StrAppend(&text, letters, "\n", Caption(position, kBlack, glyphs), "   ",
                  Caption(position, kWhite, glyphs), "\n");
  if (const int wanted = position.progress().offers_wanted; wanted > 0) {
    absl::StrAppend(&text, "Fifth moves offered: ", position.offers().size(), " of ", wanted, "\n");
  }
  return text;
}

absl::StatusOr<std::string> Notation::Answer(const Position& position, absl::string_view question) {
  if (question == "forbidden") return PointsWhere(position, IsForbidden);
  if (question == "fives") return PointsWhere(position, IsInFive);
  if (question == "board") return RowsText(position.board(), "\n");
  if (question == "colour") return std::string(ColourText(position.Actor()));
  return BadInput("this game cannot answer ", Quoted(question));
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
