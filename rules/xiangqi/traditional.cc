#include "rules/xiangqi/traditional.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/xiangqi/names.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

// Every spelling in four ASCII signs: FEN's letters, digits, and + = - both for forward, sideways
// and back and for front, middle and rear.
std::string InSigns(absl::string_view text) {
  std::string signs = absl::StrReplaceAll(
      absl::AsciiStrToUpper(text),
      {{"帅", "K"}, {"帥", "K"}, {"将", "K"}, {"將", "K"}, {"仕", "A"}, {"士", "A"}, {"相", "B"},
       {"象", "B"}, {"马", "N"}, {"馬", "N"}, {"傌", "N"}, {"车", "R"}, {"車", "R"}, {"俥", "R"},
       {"炮", "C"}, {"砲", "C"}, {"包", "C"}, {"兵", "P"}, {"卒", "P"}, {"进", "+"}, {"進", "+"},
       {"平", "="}, {"退", "-"}, {"前", "+"}, {"中", "="}, {"后", "-"}, {"後", "-"}, {"一", "1"},
       {"二", "2"}, {"三", "3"}, {"四", "4"}, {"五", "5"}, {"六", "6"}, {"七", "7"}, {"八", "8"},
       {"九", "9"}, {"１", "1"}, {"２", "2"}, {"３", "3"}, {"４", "4"}, {"５", "5"}, {"６", "6"},
       {"７", "7"}, {"８", "8"}, {"９", "9"}, {".", "="},  {"H", "N"},  {" ", ""}});
  // As a second sign, E is the fifth soldier.
  const bool is_place = signs.starts_with("PE");
  if (!is_place) std::replace(signs.begin(), signs.end(), 'E', 'B');
  return signs;
}

// Files from 1 at the side's own right, and ranks from 0 at its own end.
int FileNumber(Seat side, Point point) { return kFiles - FileOf(SeenBy(side, point)); }
int Advance(Seat side, Point point) { return RankOf(SeenBy(side, point)); }

// The piece and those like it on its file.
Bitboard Column(const Position& position, Point point) {
  const Piece piece = position.At(point);
  return position.Pieces(SideOf(piece), KindOf(piece)) & kLeftEdge << FileOf(point);
}

// Soldiers that share files are counted from front to back, the right file first.
int SoldierNumber(const Position& position, Point point) {
  const Seat side = position.ToMove();
  const auto order = [&](Point at) { return FileNumber(side, at) * kRanks - Advance(side, at); };
  int number = 0;
  for (const Point other : PointsOf(position.Pieces(side, kSoldier))) {
    if (Count(Column(position, other)) > 1 && order(other) <= order(point)) ++number;
  }
  return number;
}

// Every pair of signs that may stand for the piece on `point`.
std::vector<std::string> NamesOf(const Position& position, Point point) {
  const Seat side = position.ToMove();
  const Kind kind = KindOf(position.At(point));
  const char letter = kPieceLetters[kind];
  const char file = '0' + FileNumber(side, point);
  std::vector<std::string> names = {{letter, file}};
  const Bitboard column = Column(position, point);
  if (Count(column) == 1) return names;

  int ahead = 0;
  for (const Point other : PointsOf(column)) ahead += Advance(side, other) > Advance(side, point);
  const char place = ahead == 0 ? '+' : ahead == Count(column) - 1 ? '-' : '=';
  names.insert(names.end(), {{letter, place}, {place, letter}});
  if (kind == kSoldier) {
    const int number = SoldierNumber(position, point);
    names.insert(names.end(), {{place, file},
                               {static_cast<char>('1' + ahead), file},
                               {static_cast<char>('0' + number), letter},
                               {letter, static_cast<char>('A' + number - 1)}});
  }
  return names;
}

// Where the direction and the number take the piece, if that is on the board.
std::optional<Point> Destination(const Position& position, Point from, char direction, int number) {
  const Seat side = position.ToMove();
  const Kind kind = KindOf(position.At(from));
  int file = number;
  int ranks = 0;
  if (kind == kAdvisor || kind == kElephant || kind == kHorse) {
    const int files = std::abs(number - FileNumber(side, from));
    ranks = kind == kHorse ? 3 - files : files;
    if (files < 1 || files > 2 || direction == '=') return std::nullopt;
  } else if (direction != '=') {
    file = FileNumber(side, from);
    ranks = number;
  }
  const int rank = Advance(side, from) + (direction == '+' ? ranks : -ranks);
  if (rank < 0 || rank >= kRanks) return std::nullopt;
  return SeenBy(side, PointAt(kFiles - file, rank));
}

}  // namespace

absl::StatusOr<Move> ReadTraditionalMove(const Position& position, absl::string_view text) {
  const std::string signs = InSigns(text);
  if (signs.size() != 4 || signs.find_first_of("+=-", 2) != 2 || signs[3] < '1' || signs[3] > '9') {
    return BadInput(Quoted(text), " is no move: give two points from a0 to i9, as in h2e2, ",
                    "or write C2=5 or 炮二平五");
  }
  std::vector<Move> described;
  for (const Point from : PointsOf(position.Pieces(position.ToMove()))) {
    const std::vector<std::string> names = NamesOf(position, from);
    if (std::find(names.begin(), names.end(), signs.substr(0, 2)) == names.end()) continue;
    if (const std::optional<Point> to = Destination(position, from, signs[2], signs[3] - '0')) {
      described.push_back(Move::Between(from, *to));
    }
  }
  if (described.empty()) {
    return BadInput(kSideNames[position.ToMove()], " has no piece that could play ", Quoted(text));
  }
  const auto legal_end = std::stable_partition(described.begin(), described.end(),
                                               [&](Move move) { return position.IsLegal(move); });
  if (legal_end - described.begin() > 1) {
    return BadInput(Quoted(text), " fits the pieces on both ", PointName(described[0].from),
                    " and ", PointName(described[1].from));
  }
  return described.front();
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
