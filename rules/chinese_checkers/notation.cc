#include "rules/chinese_checkers/notation.h"

#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

constexpr int kRows = 2 * kReach + 1;
constexpr int kMostRounds = 100'000;
constexpr int kMostPlies = 1'000'000'000;
constexpr char kEmpty = '.';

Rules RulesOf(const GameSpec& spec) {
  const int seats = spec.Integer("players");
  return {.seats = seats,
          .own_pieces_only = spec.Value("goal") == "own",
          .transit_corners = spec.Value("corners") == "transit",
          .race_at_limit = spec.Value("limit") == "race",
          .ply_limit = spec.Integer("rounds") * seats};
}

// Rows count from 1 at the bottom.
std::vector<Point> RowPoints(int row) {
  std::vector<Point> points;
  for (const Point point : kPoints) {
    if (point.y + kReach + 1 == row) points.push_back(point);
  }
  return points;
}

std::string HoleName(Hole hole) {
  const Point point = kPointOfHole[hole];
  return absl::StrFormat("%c%d", 'a' + kReach + point.x, point.y + kReach + 1);
}

char SeatLetter(Seat seat) { return static_cast<char>('A' + seat); }

char LetterAt(const Position& position, Hole hole) {
  for (Seat seat = 0; seat < position.Seats(); ++seat) {
    if (position.pieces(seat).Has(hole)) return SeatLetter(seat);
  }
  return kEmpty;
}

absl::StatusOr<Seat> ParseSeat(absl::string_view text, int seats) {
  const Seat seat = text.size() == 1 ? absl::ascii_toupper(text[0]) - 'A' : -1;
  if (seat >= 0 && seat < seats) return seat;
  return BadInput(Quoted(text), " is no seat: ", seats, " players are A to ",
                  std::string(1, SeatLetter(seats - 1)));
}

absl::Status ParseRow(absl::string_view text, int row, int seats, Armies& armies) {
  const std::vector<Point> points = RowPoints(row);
  std::size_t column = 0;
  while (!text.empty() && column < points.size()) {
    if (const absl::string_view digits = ConsumeDigits(text); !digits.empty()) {
      QIYUAN_ASSIGN_OR_RETURN(const int run, ParseInt(digits, "a run of empty holes", 1, 13));
      column += run;
    } else {
      QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseSeat(text.substr(0, 1), seats));
      armies[seat].Flip(points[column++].hole());
      text.remove_prefix(1);
    }
  }
  if (text.empty() && column == points.size()) return absl::OkStatus();
  return BadInput("the length of row ", row, " must be ", points.size());
}

absl::StatusOr<Armies> ParseArmies(absl::string_view text, int seats) {
  const std::vector<absl::string_view> rows = absl::StrSplit(text, '/');
  if (rows.size() != kRows) return BadInput("the star has ", kRows, " rows, not ", rows.size());
  Armies armies = {};
  for (int row = kRows; row >= 1; --row) {
    QIYUAN_RETURN_IF_ERROR(ParseRow(rows[kRows - row], row, seats, armies));
  }
  for (Seat seat = 0; seat < seats; ++seat) {
    if (armies[seat].size() == kPieces) continue;
    return BadInput("seat ", seat, " has ", armies[seat].size(), " pieces, not ", kPieces);
  }
  return armies;
}

std::string RowText(const Position& position, int row) {
  std::string letters;
  for (const Point point : RowPoints(row)) letters += LetterAt(position, point.hole());
  return WithDotsCounted(letters);
}

absl::Status MalformedMove() {
  return BadInput("a move is its first and its last hole, such as k3-k5, or pass");
}

// The text is in lower case.
absl::StatusOr<Hole> ConsumeHole(absl::string_view& text) {
  if (text.empty() || !absl::ascii_islower(text[0])) return MalformedMove();
  const absl::string_view start = text;
  text.remove_prefix(1);
  const absl::string_view digits = ConsumeDigits(text);
  if (digits.empty()) return MalformedMove();
  QIYUAN_ASSIGN_OR_RETURN(const int row, ParseInt(digits, "a row", 1, kRows));
  const Point point = {start[0] - 'a' - kReach, row - kReach - 1};
  if (!point.OnStar()) return BadInput(start.substr(0, 1), row, " is off the star");
  return point.hole();
}

absl::StatusOr<Move> ParseHoles(absl::string_view text) {
  QIYUAN_ASSIGN_OR_RETURN(const Hole from, ConsumeHole(text));
  absl::ConsumePrefix(&text, "-");
  QIYUAN_ASSIGN_OR_RETURN(const Hole to, ConsumeHole(text));
  if (!text.empty()) return MalformedMove();
  if (from == to) return BadInput("a move may not end where it began");
  return Move::Between(from, to);
}

absl::Status WhyIllegal(const Position& position, Move move) {
  if (move == Move::Pass()) return BadInput("a seat may pass only when it has no move");
  const std::string from = HoleName(move.from);
  const std::string to = HoleName(move.to);
  if (!position.occupied().Has(move.from)) return BadInput("there is no piece on ", from);
  if (!position.pieces(position.ToMove()).Has(move.from)) {
    return BadInput("the piece on ", from, " is another seat's");
  }
  if (position.occupied().Has(move.to)) return BadInput(to, " is taken");
  if (!position.Stops().Has(move.to)) {
    return BadInput(to, " is in a corner that this seat may only pass through");
  }
  if (LatticeOf(move.from) != LatticeOf(move.to)) {
    return BadInput(to, " is neither a step nor hops from ", from, ", and the two never mix");
  }
  return BadInput("no chain of hops leads from ", from, " to ", to,
                  ": each jumps one neighbouring piece into the hole behind it");
}

// The move is legal. The search spreads from its end, so that the trail reads from its start.
std::string RouteText(const Position& position, Move move) {
  std::array<Hole, kHoleNumbers> onward = {};
  onward[move.from] = move.to;  // A step, unless hops are found.
  HoleSet closed = position.occupied();
  closed.Flip(move.from);
  closed.Flip(move.to);
  std::vector<Hole> reached = {move.to};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Point step : kSteps) {
      const Point over = kPointOfHole[reached[i]] + step;
      const Point behind = over + step;
      if (!over.OnStar() || !behind.OnStar()) continue;
      if (!position.occupied().Has(over.hole()) || closed.Has(behind.hole())) continue;
      closed.Flip(behind.hole());
      onward[behind.hole()] = reached[i];
      reached.push_back(behind.hole());
    }
  }
  std::string text;
  for (Hole hole = move.from; hole != move.to; hole = onward[hole]) text += HoleName(hole) + " ";
  return text + HoleName(move.to);
}

}  // namespace

std::vector<OptionSpec> Notation::Options() {
  return {
      OptionSpec::Choice("players", {"2", "3", "4", "6"}, "the number of seats"),
      OptionSpec::Choice("goal", {"full", "own"},
                         "a win needs a full goal with an own piece in it, or ten own pieces"),
      OptionSpec::Choice("corners", {"open", "transit"},
                         "transit: no move ends in a corner but the mover's home or goal"),
      OptionSpec::Integer("rounds", 200, 0, kMostRounds, "moves for each seat; 0 for no limit"),
      OptionSpec::Choice("limit", {"race", "draw"},
                         "after the last round, the seat nearest its goal wins, or nobody"),
  };
}

absl::StatusOr<Position> Notation::Start(const GameSpec& spec, Rng& /*rng*/) {
  return Position::Start(RulesOf(spec));
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& spec, absl::string_view text) {
  const std::vector<absl::string_view> fields = Words(text);
  if (fields.size() != 3) return BadInput("a position is its rows, the seat to move and the plies");
  const Rules rules = RulesOf(spec);
  QIYUAN_ASSIGN_OR_RETURN(const Armies armies, ParseArmies(fields[0], rules.seats));
  QIYUAN_ASSIGN_OR_RETURN(const Seat turn, ParseSeat(fields[1], rules.seats));
  QIYUAN_ASSIGN_OR_RETURN(const int plies, ParseInt(fields[2], "the plies played", 0, kMostPlies));
  const Position position(rules, armies, turn, plies);
  int winners = 0;
  for (Seat seat = 0; seat < rules.seats; ++seat) winners += position.HasFilledGoal(seat) ? 1 : 0;
  if (winners > 1) return BadInput("two goals are filled, but the game ends with the first");
  return position;
}

std::string Notation::PositionText(const Position& position) {
  std::vector<std::string> rows;
  for (int row = kRows; row >= 1; --row) rows.push_back(RowText(position, row));
  return absl::StrFormat("%s %c %d", absl::StrJoin(rows, "/"), SeatLetter(position.ToMove()),
                         position.plies());
}

// The letters run aslant, so each row stands between the names of its first and last holes.
std::string Notation::Diagram(const Position& position, Glyphs /*glyphs*/) {
  constexpr int kWidestRow = 13;
  std::string text;
  for (int row = kRows; row >= 1; --row) {
    const std::vector<Point> points = RowPoints(row);
    text.append(kWidestRow - points.size(), ' ');
    absl::StrAppendFormat(&text, "%3s ", HoleName(points.front().hole()));
    for (const Point point : points) text += {' ', LetterAt(position, point.hole())};
    absl::StrAppend(&text, "  ", HoleName(points.back().hole()), "\n");
  }
  const Seat mover = position.ToMove();
  if (position.Result().finished) return text;
  return text + absl::StrFormat("%c (seat %d) to move, towards %s\n", SeatLetter(mover), mover,
                                HoleName(kTips[position.goal(mover)].hole()));
}

absl::StatusOr<Move> Notation::ParseMove(const Position& position, absl::string_view text) {
  const std::string word = LowerCaseWithoutSpaces(text);
  QIYUAN_ASSIGN_OR_RETURN(const Move move, word == "pass" ? Move::Pass() : ParseHoles(word));
  MoveList moves;
  position.GenerateMoves(moves);
  if (moves.empty()) return BadInput("the game is over");
  if (!moves.Contains(move)) return WhyIllegal(position, move);
  return move;
}

std::string Notation::MoveText(const Position& /*position*/, Move move) {
  return move == Move::Pass() ? "pass" : absl::StrCat(HoleName(move.from), "-", HoleName(move.to));
}

absl::StatusOr<std::string> Notation::Answer(const Position& position, absl::string_view question) {
  if (question != "routes") return BadInput("Chinese checkers cannot answer ", Quoted(question));
  MoveList moves;
  position.GenerateMoves(moves);
  std::string text;
  for (const Move move : moves) {
    if (move != Move::Pass()) text += RouteText(position, move) + "\n";
  }
  return text;
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
