// Moves as text, and why one is illegal.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/dasanqi/notation.h"
#include "rules/dasanqi/point_names.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

struct MoveParts {
  Points origin = 0;
  Points target = 0;
  Points removals = 0;
};

absl::Status Malformed(absl::string_view text) {
  return BadInput("a move is like d6, d6-d5 or d6-d5xc3, not ", Quoted(text));
}

absl::StatusOr<Points> ConsumePoint(absl::string_view& rest, absl::string_view whole) {
  if (rest.size() < 2 || !absl::ascii_isalpha(rest[0]) || !absl::ascii_isdigit(rest[1])) {
    return Malformed(whole);
  }
  const Points point = PointAt(rest[0], rest[1]);
  if (point == 0) return BadInput(rest.substr(0, 2), " is not a point");
  rest.remove_prefix(2);
  return point;
}

absl::StatusOr<MoveParts> Split(absl::string_view text) {
  absl::string_view rest = text;
  MoveParts parts;
  QIYUAN_ASSIGN_OR_RETURN(parts.target, ConsumePoint(rest, text));
  if (absl::ConsumePrefix(&rest, "-")) {
    parts.origin = parts.target;
    QIYUAN_ASSIGN_OR_RETURN(parts.target, ConsumePoint(rest, text));
  }
  while (absl::ConsumePrefix(&rest, "x")) {
    QIYUAN_ASSIGN_OR_RETURN(const Points victim, ConsumePoint(rest, text));
    if ((parts.removals & victim) != 0) return BadInput(NameOf(victim), " is removed twice");
    parts.removals |= victim;
  }
  if (!rest.empty()) return Malformed(text);
  return parts;
}

absl::Status CheckWay(const Position& position, const MoveParts& parts) {
  if (position.IsPlacing()) {
    if (parts.origin != 0) return BadInput("no stone may step until all are placed");
  } else if (parts.origin == 0) {
    return BadInput("all stones are placed: a move is now a step, like d6-d5");
  } else if ((parts.origin & position.Stones(position.ToMove())) == 0) {
    return BadInput("you have no stone on ", NameOf(parts.origin));
  }
  if ((parts.target & position.layout().blocked) != 0) {
    return BadInput(NameOf(parts.target), " is blocked until placing ends");
  }
  if ((parts.target & position.Free()) == 0) return BadInput(NameOf(parts.target), " is occupied");
  if (parts.origin != 0 && !position.Flies(position.ToMove()) &&
      (position.grid().Neighbours(parts.origin) & parts.target) == 0) {
    return BadInput(NameOf(parts.target), " is not adjacent to ", NameOf(parts.origin));
  }
  return absl::OkStatus();
}

absl::Status CheckRemovals(const Position& position, const MoveParts& parts) {
  const Points enemies = position.Stones(position.Opponent());
  if (const Points others = parts.removals & ~enemies; others != 0) {
    return BadInput("there is no enemy stone on ", NameOf(others));
  }
  const int due = position.RemovalsDue(parts.origin, parts.target);
  if (due == 0 && parts.removals != 0) return BadInput("only a mill removes a stone");
  if (Count(parts.removals) != due) {
    return BadInput(
        "closing ", NameOf(parts.target), " removes exactly ", due,
        due == 1 ? " stone: add x and its point" : " stones: add x and a point for each");
  }
  if (!position.MayRemove(enemies, parts.removals)) {
    return BadInput("a stone in a mill is safe while its side has one outside mills");
  }
  return absl::OkStatus();
}

absl::StatusOr<Move> CheckPass(const Position& position) {
  if (position.IsStuck()) return Move::Pass();
  return BadInput(position.variant().stuck_passes ? "only a side without a move may pass"
                                                  : "there is no passing");
}

}  // namespace

absl::StatusOr<Move> Notation::ParseMove(const Position& position, absl::string_view text) {
  if (position.ResultOnBoard().finished) return BadInput("the game is over");
  const std::string plain = LowerCaseWithoutSpaces(text);
  if (plain == "pass") return CheckPass(position);
  QIYUAN_ASSIGN_OR_RETURN(const MoveParts parts, Split(plain));
  QIYUAN_RETURN_IF_ERROR(CheckWay(position, parts));
  QIYUAN_RETURN_IF_ERROR(CheckRemovals(position, parts));
  return Move{parts.origin | parts.target | parts.removals};
}

std::string Notation::MoveText(const Position& position, Move move) {
  if (move == Move::Pass()) return "pass";
  std::vector<absl::string_view> names = {NameOf(position.Target(move))};
  for (Points rest = position.Removals(move); rest != 0;) names.push_back(NameOf(PopPoint(rest)));
  std::sort(names.begin() + 1, names.end());
  const std::string arrival = absl::StrJoin(names, "x");
  return position.IsPlacing() ? arrival : absl::StrCat(NameOf(position.Origin(move)), "-", arrival);
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
