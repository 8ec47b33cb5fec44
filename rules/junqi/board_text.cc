#include "rules/junqi/board_text.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

constexpr absl::string_view kFightLetters = "mwlt";

absl::Status ParseRank(const Board& board, int rank, absl::string_view text, Tokens& tokens) {
  for (int file = 0; file < board.files(); ++file) {
    const Point point = board.PointAt(file, rank);
    if (point == kNowhere || absl::ConsumePrefix(&text, ".")) continue;
    if (text.size() < 2)
      return BadInput("rank ", rank + 1, " ends before ", PointText(board, point));
    if (!absl::ascii_isdigit(text[0]) && text[0] != kUnseenMark) {
      return BadInput(PointText(board, point), " needs '.', or a digit and a letter, not ",
                      Quoted(text.substr(0, 2)));
    }
    tokens[point] = {text[0], text[1]};
    text.remove_prefix(2);
  }
  if (!text.empty()) return BadInput("rank ", rank + 1, " has too many points");
  return absl::OkStatus();
}

}  // namespace

Kind KindOfLetter(char letter) {
  const int index = absl::ascii_tolower(letter) - 'a';
  return index >= 0 && index < kKinds ? static_cast<Kind>(index) : kUnknown;
}

std::string BoardText(const Board& board, const Tokens& tokens) {
  std::string text;
  for (int rank = board.ranks() - 1; rank >= 0; --rank) {
    for (int file = 0; file < board.files(); ++file) {
      const Point point = board.PointAt(file, rank);
      if (point == kNowhere) continue;
      const Token token = tokens[point];
      text += token.empty() ? "." : std::string{token.owner, token.letter};
    }
    if (rank > 0) text += '/';
  }
  return text;
}

absl::StatusOr<Tokens> ParseBoard(const Board& board, absl::string_view text) {
  const std::vector<absl::string_view> ranks = absl::StrSplit(text, '/');
  if (std::ssize(ranks) != board.ranks()) {
    return BadInput("the board has ", board.ranks(), " ranks, not ", ranks.size());
  }
  Tokens tokens;
  for (int rank = 0; rank < board.ranks(); ++rank) {
    QIYUAN_RETURN_IF_ERROR(ParseRank(board, rank, ranks[board.ranks() - 1 - rank], tokens));
  }
  return tokens;
}

std::string TimeoutsText(std::span<const std::uint8_t> timeouts) {
  std::string text;
  for (const int count : timeouts) absl::StrAppend(&text, count);
  return text;
}

absl::Status ParseTimeouts(absl::string_view text, int most, std::span<std::uint8_t> timeouts) {
  if (text.size() != timeouts.size()) {
    return BadInput("the timeouts are one digit for each seat, not ", Quoted(text));
  }
  for (std::size_t seat = 0; seat < text.size(); ++seat) {
    QIYUAN_ASSIGN_OR_RETURN(timeouts[seat],
                            ParseInt(text.substr(seat, 1), "a seat's timeouts", 0, most));
  }
  return absl::OkStatus();
}

std::string Tidy(absl::string_view text) {
  std::string tidy = absl::AsciiStrToLower(text);
  std::erase_if(tidy, absl::ascii_isspace);
  return tidy;
}

std::string PointText(const Board& board, Point point) {
  const Board::Site& site = board.site(point);
  return static_cast<char>('a' + site.file) + std::to_string(site.rank + 1);
}

absl::StatusOr<Point> ParsePoint(const Board& board, absl::string_view text) {
  for (Point point = 1; point <= board.points(); ++point) {
    if (PointText(board, point) == text) return point;
  }
  return BadInput(Quoted(text), " is not a point of the board");
}

absl::StatusOr<Move> ParseBareMove(const Board& board, absl::string_view text) {
  if (text == kTimeoutText) return kTimeout;
  if (text.size() < 2 || !absl::ascii_isdigit(text[1])) {
    return BadInput(Quoted(text), " is not a move; a move is two points, such as a6a7");
  }
  const std::size_t split = std::min(text.find_first_not_of("0123456789", 1), text.size());
  QIYUAN_ASSIGN_OR_RETURN(const Point from, ParsePoint(board, text.substr(0, split)));
  if (split == text.size()) return Move{from, from};
  QIYUAN_ASSIGN_OR_RETURN(const Point to,
                          ParsePoint(board, absl::StripPrefix(text.substr(split), "-")));
  if (from == to) return BadInput("a move has to leave its point");
  return Move{from, to};
}

std::string BareMoveText(const Board& board, Move move) {
  if (move == kTimeout) return kTimeoutText;
  return PointText(board, move.from) + (move.from == move.to ? "" : PointText(board, move.to));
}

std::string FightText(Fight fight) { return {':', kFightLetters[static_cast<int>(fight)]}; }

absl::StatusOr<Fight> ParseFight(absl::string_view text) {
  const std::size_t index = text.size() == 1 ? kFightLetters.find(text[0]) : text.npos;
  if (index == text.npos) {
    return BadInput("a move's report goes on with :m, :w, :l or :t for moved, won, lost or tied");
  }
  return static_cast<Fight>(index);
}

absl::Status CheckRoute(const Board& board, Move move, KindSet kinds,
                        const std::function<bool(Point)>& is_empty) {
  if ((kinds & kMovable) == 0) return BadInput("mines and flags never move");
  const std::string from = PointText(board, move.from);
  const std::string to = PointText(board, move.to);
  const bool engineer = Has(kinds, kEngineer);
  if (board.Reaches(move, engineer, is_empty)) {
    if (is_empty(move.to) || !board.IsCamp(move.to)) return absl::OkStatus();
    return BadInput("the piece on ", to, " is safe in its camp");
  }
  const auto unhindered = [](Point /*point*/) { return true; };
  if (board.Reaches(move, engineer, unhindered)) {
    return BadInput("the rails from ", from, " to ", to, " are blocked");
  }
  if (board.Reaches(move, true, unhindered)) {
    return BadInput("only an engineer may change rail lines");
  }
  return BadInput("no road or rail leads from ", from, " to ", to);
}

absl::Status CheckCounts(const PerKind<int>& counts, absl::string_view owner) {
  for (const Kind kind : Members<Kind>(kAnyKind)) {
    if (counts[kind] <= kArmyCounts[kind]) continue;
    return BadInput(owner, " has ", counts[kind], " of the ", kKindNames[kind], " (",
                    std::string(1, LetterOf(kind)), "), but an army has only ", kArmyCounts[kind]);
  }
  return absl::OkStatus();
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
