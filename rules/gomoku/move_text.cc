// Moves as text, and why a move is refused.

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/gomoku/notation.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {
namespace {

using Kind = Move::Kind;

bool IsLetterAndNumber(absl::string_view text) {
  return text.size() >= 2 && absl::ascii_isalpha(text[0]) &&
         std::all_of(text.begin() + 1, text.end(), absl::ascii_isdigit);
}

// `n5` is a declaration where one may be made, and a point elsewhere.
bool MayDeclare(const Step& step) {
  return step.task == Task::kDeclare || step.detour.kind() == Kind::kDeclare;
}

// Reads a move, legal or not, from lower-case text without spaces.
absl::StatusOr<Move> ReadMove(const Position& position, absl::string_view text) {
  for (const Kind kind : {Kind::kPass, Kind::kSwap, Kind::kKeep, Kind::kPlaceTwo}) {
    if (text == Notation::MoveText(position, Move(kind))) return Move(kind);
  }
  if (MayDeclare(position.step()) && absl::ConsumePrefix(&text, "n")) {
    const Step& step = position.step();
    const int most = step.task == Task::kDeclare ? step.offers : step.detour.count();
    const int least = step.task == Task::kDeclare ? 1 : most;
    QIYUAN_ASSIGN_OR_RETURN(const int count, ParseInt(text, "the number of offers", least, most));
    return Move(Kind::kDeclare, count);
  }
  Kind kind = Kind::kPlace;
  if (absl::ConsumePrefix(&text, "@")) {
    kind = Kind::kOffer;
  } else if (!IsLetterAndNumber(text) && absl::StartsWith(text, "x")) {
    kind = Kind::kReplace;
    text.remove_prefix(1);
  }
  QIYUAN_ASSIGN_OR_RETURN(const Point point, ParsePoint(text, position.variant().size));
  return Move(kind, point);
}

// What the seat to move has to do.
std::string Duty(const Position& position) {
  const Step& step = position.step();
  switch (step.task) {
    case Task::kChoose:
      if (step.detour == Move{}) return "say swap or keep";
      return absl::StrCat("say swap, keep or ", Notation::MoveText(position, step.detour));
    case Task::kDeclare:
      return absl::StrCat("declare the number of offers, n1 to n", step.offers);
    case Task::kOffer:
      return "offer a fifth move, written like @g9";
    case Task::kPick:
      return absl::StrCat("pick one of the offers: ",
                          absl::StrJoin(position.offers(), " ", [](std::string* out, Point offer) {
                            out->append(PointText(offer));
                          }));
    default:
      return position.progress().must_replace ? "replace an enemy stone, written like xh8"
                                              : "place a stone";
  }
}

const char* FoulText(Foul foul) {
  if (foul == Foul::kOverline) return "overline";
  return foul == Foul::kDoubleFour ? "double four" : "double three";
}

// The move is of the kind that is due.
std::string WhyNotThere(const Position& position, Move move) {
  const Board& board = position.board();
  const std::string name = PointText(move.point());
  if (move.kind() == Kind::kReplace) return absl::StrCat(name, " holds no enemy stone");
  if (board.At(move.point()) == Cell::kDead) return absl::StrCat(name, " is a dead point");
  if (!board.IsEmpty(move.point())) return absl::StrCat(name, " is occupied");
  if (move.kind() == Kind::kOffer) {
    return absl::StrCat(name, " is equal or symmetric to an earlier offer");
  }
  if (!position.InOpening()) {
    return absl::StrCat(name, " is forbidden: ", FoulText(FoulAt(board, move.point())));
  }
  const int width = 2 * position.step().radius + 1;
  if (width == 1) return absl::StrCat("the first stone goes on ", PointText(board.Centre()));
  return absl::StrCat(name, " is outside the central ", width, "x", width, " square");
}

std::string WhyIllegal(const Position& position, Move move, Kind due) {
  if (move.kind() == due && position.step().task != Task::kPick) return WhyNotThere(position, move);
  if (move.kind() == Kind::kPass) {
    return position.InOpening() ? "no passing during the opening" : "passing is not allowed";
  }
  if (move.kind() == Kind::kReplace && position.variant().rule == Rule::kReplace) {
    return "a replacement must follow a five";
  }
  return absl::StrCat("the seat to move must ", Duty(position));
}

}  // namespace

absl::StatusOr<Point> ParsePoint(absl::string_view text, int size) {
  int row = 0;
  if (!IsLetterAndNumber(text) || !absl::SimpleAtoi(text.substr(1), &row)) {
    return BadInput(Quoted(text), " is not a point such as ", PointText(Board(size).Centre()));
  }
  const int column = absl::ascii_tolower(text[0]) - 'a';
  if (column >= size || row < 1 || row > size) return BadInput(Quoted(text), " is off the board");
  return PointAt(column, row - 1);
}

std::string PointText(Point point) {
  return absl::StrCat(std::string(1, 'a' + ColumnOf(point)), RowOf(point) + 1);
}

absl::StatusOr<Move> Notation::ParseMove(const Position& position, absl::string_view text) {
  if (position.IsOver()) return BadInput("the game is over");
  const std::string word = LowerCaseWithoutSpaces(text);
  QIYUAN_ASSIGN_OR_RETURN(const Move move, ReadMove(position, word));
  if (position.IsLegal(move)) return move;
  Position::MoveList legal;
  position.GenerateMoves(legal);
  const Kind due = legal[0].kind() == Kind::kPass ? Kind::kPlace : legal[0].kind();
  return BadInput(WhyIllegal(position, move, due));
}

std::string Notation::MoveText(const Position& /*position*/, Move move) {
  switch (move.kind()) {
    case Kind::kPlace:
      return PointText(move.point());
    case Kind::kReplace:
      return absl::StrCat("x", PointText(move.point()));
    case Kind::kOffer:
      return absl::StrCat("@", PointText(move.point()));
    case Kind::kDeclare:
      return absl::StrCat("n", move.count());
    case Kind::kSwap:
      return "swap";
    case Kind::kKeep:
      return "keep";
    case Kind::kPlaceTwo:
      return "place2";
    default:
      return "pass";
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
