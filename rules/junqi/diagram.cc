#include "rules/junqi/diagram.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

struct Name {
  const char* full;
  const char* brief;  // The four-seat board has room for one character.
};

constexpr PerKind<Name> kChineseNames = {{
    {"司令", "司"},
    {"军长", "军"},
    {"师长", "师"},
    {"旅长", "旅"},
    {"团长", "团"},
    {"营长", "营"},
    {"连长", "连"},
    {"排长", "排"},
    {"工兵", "兵"},
    {"地雷", "雷"},
    {"炸弹", "炸"},
    {"军旗", "旗"},
}};

// A grid of text with a cell for each screen column. A wide name sits in its first cell, and
// leaves the others that it covers without text.
class Canvas {
 public:
  Canvas(const Board& board, Glyphs glyphs)
      : board_(board),
        glyphs_(glyphs),
        roomy_(board.files() < board.ranks()),
        name_width_(glyphs == Glyphs::kAscii ? 1 : (roomy_ ? 4 : 2)),
        pitch_(name_width_ + (roomy_ ? 7 : 3)),
        cells_(2 * board.ranks() - 1, std::vector<std::string>(pitch_ * board.files(), " ")) {}

  void DrawLink(Point from, Point to) {
    const auto [row, column] = CentreOf(from);
    const auto [end_row, end_column] = CentreOf(to);
    const bool rail = board_.site(from).rails.Contains(to);
    if (row == end_row) {
      for (int x = column + 1; x < end_column; ++x) cells_[row][x] = rail ? '=' : '-';
    } else if (column == end_column) {
      for (int y = end_row + 1; y < row; ++y) cells_[y][column] = rail ? '#' : '|';
    } else {
      cells_[row - 1][(column + end_column) / 2] = end_column > column ? '/' : '\\';
    }
  }

  void DrawPoint(Point point, Token token) {
    const auto [row, centre] = CentreOf(point);
    const auto terrain = static_cast<int>(board_.site(point).terrain);
    std::vector<std::string>& line = cells_[row];
    if (token.empty()) {
      line[centre] = "+OH"[terrain];
      return;
    }
    int column = centre - (name_width_ + 1) / 2 - 1;
    line[column++] = " (["[terrain];
    line[column++] = token.owner;
    line[column++] = NameOf(KindOfLetter(token.letter));
    for (int covered = 1; covered < name_width_; ++covered) line[column++].clear();
    line[column] = " )]"[terrain];
  }

  std::string Text() const {
    std::string text;
    for (int row = 0; row < std::ssize(cells_); ++row) {
      const std::string rank = row % 2 == 0 ? absl::StrCat(board_.ranks() - row / 2) : "";
      const std::string line = absl::StrFormat("%2s %s", rank, absl::StrJoin(cells_[row], ""));
      absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
    }
    std::string files;
    for (int file = 0; file < board_.files(); ++file) {
      files.resize(ColumnOf(file), ' ');
      files += static_cast<char>('a' + file);
    }
    return absl::StrCat(text, "   ", files, "\n", Key());
  }

 private:
  int ColumnOf(int file) const { return file * pitch_ + (name_width_ + 1) / 2 + 1; }

  std::pair<int, int> CentreOf(Point point) const {
    const Board::Site& site = board_.site(point);
    return {2 * (board_.ranks() - 1 - site.rank), ColumnOf(site.file)};
  }

  std::string NameOf(Kind kind) const {
    if (kind == kUnknown) return std::string(name_width_, kUnseenMark);
    if (glyphs_ == Glyphs::kAscii) return {LetterOf(kind)};
    return roomy_ ? kChineseNames[kind].full : kChineseNames[kind].brief;
  }

  std::string Key() const {
    constexpr int kKindsPerLine = 6;
    std::string key;
    for (const Kind kind : Members<Kind>(kAnyKind)) {
      key += LetterOf(kind);
      if (glyphs_ != Glyphs::kAscii) absl::StrAppend(&key, " ", NameOf(kind));
      absl::StrAppend(&key, " ", kKindNames[kind], (kind + 1) % kKindsPerLine == 0 ? "\n" : ", ");
    }
    return key + "O and ( ) camp, H and [ ] headquarters, = and # rail\n";
  }

  const Board& board_;
  Glyphs glyphs_;
  bool roomy_;
  int name_width_;
  int pitch_;
  std::vector<std::vector<std::string>> cells_;
};

}  // namespace

std::string DrawBoard(const Board& board, const Tokens& tokens, Glyphs glyphs) {
  Canvas canvas(board, glyphs);
  for (Point point = 1; point <= board.points(); ++point) {
    for (const Point next : board.site(point).links) {
      if (next > point) canvas.DrawLink(point, next);
    }
  }
  for (Point point = 1; point <= board.points(); ++point) canvas.DrawPoint(point, tokens[point]);
  return canvas.Text();
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
