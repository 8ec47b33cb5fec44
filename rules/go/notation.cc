#include "rules/go/notation.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/go/handicap.h"
#include "rules/go/vertex.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

constexpr absl::string_view kColourLetters = ".XO";
constexpr int kMostPrisoners = 1'000'000;

absl::StatusOr<Ledger> NewLedger(const GameSpec& spec) {
  const double komi = spec.Number("komi");
  if (std::fmod(komi, 0.5) != 0) return BadInput("komi must be a multiple of 0.5, not ", komi);
  return Ledger{.scoring = static_cast<Scoring>(spec.Choice("scoring")),
                .compensation = static_cast<Compensation>(spec.Choice("compensation")),
                .ko_rule = static_cast<KoRule>(spec.Choice("ko")),
                .komi = static_cast<float>(komi),
                .handicap = spec.Integer("handicap"),
                .allows_suicide = spec.Flag("suicide")};
}

std::string RowsText(const Board& board, char separator) {
  std::string text;
  for (int row = board.size() - 1; row >= 0; --row) {
    for (int column = 0; column < board.size(); ++column) {
      text += kColourLetters[board[PointAt(column, row)]];
    }
    if (row > 0) text += separator;
  }
  return text;
}

absl::Status SetStone(Board& board, Point point, Colour colour) {
  if (board.IsSuicide(point, colour) || board.Place(point, colour) > 0) {
    return BadInput("a chain at or beside ", VertexText(point), " has no liberty");
  }
  return absl::OkStatus();
}

absl::StatusOr<Board> ParseRows(absl::string_view text, int size) {
  const std::vector<absl::string_view> rows = absl::StrSplit(text, '/');
  if (std::ssize(rows) != size) return BadInput("the board has ", size, " rows, not ", rows.size());
  Board board(size);
  for (int row = 0; row < size; ++row) {
    const absl::string_view letters = rows[size - 1 - row];
    if (std::ssize(letters) != size) {
      return BadInput("row ", row + 1, " has ", size, " points, not ", letters.size());
    }
    for (int column = 0; column < size; ++column) {
      const auto colour = kColourLetters.find(absl::ascii_toupper(letters[column]));
      if (colour == absl::string_view::npos) {
        return BadInput("row ", row + 1, " may hold only . X and O, not ", Quoted(letters));
      }
      if (colour == kEmpty) continue;
      QIYUAN_RETURN_IF_ERROR(SetStone(board, PointAt(column, row), static_cast<Colour>(colour)));
    }
  }
  return board;
}

absl::StatusOr<Turn> ParseTurn(const Board& board, absl::string_view seat, absl::string_view ko,
                               absl::string_view passes) {
  QIYUAN_ASSIGN_OR_RETURN(const Seat mover, ParseChoice(seat, "colour to move", {"X", "O"}));
  Turn turn = {.colour = ColourOf(mover)};
  QIYUAN_ASSIGN_OR_RETURN(turn.passes, ParseInt(passes, "the number of passes", 0, 2));
  if (ko == "-") return turn;
  QIYUAN_ASSIGN_OR_RETURN(turn.ko, ParseVertex(ko, board.size()));
  if (turn.passes > 0) return BadInput("there is no ko after a pass");
  if (!board.TakesKo(turn.ko, turn.colour)) {
    return BadInput("there is no ko to retake at ", VertexText(turn.ko));
  }
  return turn;
}

absl::StatusOr<std::string> HandicapText(const Board& board, absl::string_view count, int most) {
  QIYUAN_ASSIGN_OR_RETURN(const int stones, ParseInt(count, "the handicap", 2, most));
  return absl::StrJoin(FreeHandicap(board.size(), stones), " ",
                       [](std::string* text, Point point) { *text += VertexText(point); });
}

}  // namespace

std::vector<OptionSpec> Notation::Options() {
  return {
      OptionSpec::Integer("size", kMaxSize, kMinSize, kMaxSize, "lines each way"),
      OptionSpec::Number("komi", 7.5, -1000, 1000, "points added for White, a multiple of 0.5"),
      OptionSpec::Integer("handicap", 0, 0, kMaxFixedHandicap,
                          "black stones on the star points, from 2; White then starts"),
      OptionSpec::Choice("scoring", {"area", "territory"},
                         "surrounded points with stones, or with prisoners"),
      OptionSpec::Choice("compensation", {"n", "n-1", "0"},
                         "points for White in a game of n handicap stones, under area scoring"),
      OptionSpec::Flag("suicide", false, "a move may kill its own chain of two stones or more"),
      OptionSpec::Choice(
          "ko", {"positional", "situational", "simple"},
          "no board may come back; none with the same side to move; or only no retake"),
  };
}

absl::StatusOr<Position> Notation::Start(const GameSpec& spec, Rng& /*rng*/) {
  QIYUAN_ASSIGN_OR_RETURN(const Ledger ledger, NewLedger(spec));
  Board board(spec.Integer("size"));
  if (ledger.handicap == 1) return BadInput("a handicap has at least 2 stones");
  if (const int most = MostFixedHandicap(board.size()); ledger.handicap > most) {
    return BadInput("a board of size ", board.size(), " takes at most ", most, " handicap stones");
  }
  for (const Point point : FixedHandicap(board.size(), ledger.handicap)) board.Place(point, kBlack);
  return Position(board, ledger, {.colour = ledger.handicap > 0 ? kWhite : kBlack});
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& spec, absl::string_view text) {
  std::vector<absl::string_view> fields = Words(text);
  if (fields.size() < 2 || fields.size() > 7) {
    return BadInput("a position is ROWS X|O [KO PASSES PRISONERS PRISONERS HANDICAP]");
  }
  if (fields.size() == 2) fields.emplace_back("-");
  fields.resize(7, "0");
  QIYUAN_ASSIGN_OR_RETURN(const Board board, ParseRows(fields[0], spec.Integer("size")));
  QIYUAN_ASSIGN_OR_RETURN(const Turn turn, ParseTurn(board, fields[1], fields[2], fields[3]));
  QIYUAN_ASSIGN_OR_RETURN(Ledger ledger, NewLedger(spec));
  for (const Seat seat : {0, 1}) {
    QIYUAN_ASSIGN_OR_RETURN(ledger.prisoners[seat],
                            ParseInt(fields[4 + seat], "prisoners", 0, kMostPrisoners));
  }
  QIYUAN_ASSIGN_OR_RETURN(ledger.handicap, ParseInt(fields[6], "handicap", 0, board.area() - 1));
  if (ledger.handicap == 1) return BadInput("a handicap has at least 2 stones");
  return Position(board, ledger, turn);
}

std::string Notation::PositionText(const Position& position) {
  const Turn& turn = position.turn();
  const Ledger& ledger = position.ledger();
  return absl::StrCat(RowsText(position.board(), '/'), position.mover() == kBlack ? " X " : " O ",
                      turn.ko == kNoPoint ? "-" : VertexText(turn.ko), " ", turn.passes, " ",
                      ledger.prisoners[0], " ", ledger.prisoners[1], " ", ledger.handicap);
}

absl::StatusOr<Move> Notation::ParseMove(const Position& position, absl::string_view text) {
  if (position.IsOver()) return BadInput("the game is over");
  std::string word(text);
  std::erase_if(word, absl::ascii_isspace);
  if (absl::EqualsIgnoreCase(word, "pass")) return kPass;
  const Board& board = position.board();
  QIYUAN_ASSIGN_OR_RETURN(const Point point, ParseVertex(word, board.size()));
  if (board[point] != kEmpty) return BadInput(VertexText(point), " is occupied");
  if (point == position.turn().ko) return BadInput("ko: play elsewhere before retaking");
  if (board.IsSuicide(point, position.mover()) && !position.IsAllowedSuicide(point)) {
    return BadInput("suicide: the stone would have no liberty");
  }
  return Move::At(point);
}

std::string Notation::MoveText(const Position& /*position*/, Move move) {
  return move == kPass ? "pass" : VertexText(move.point);
}

absl::StatusOr<Position> Notation::GiveTurn(const Position& position, Seat seat) {
  if (seat == position.ToMove() && !position.IsOver()) return position;
  return Position(position.board(), position.ledger(), {.colour = ColourOf(seat)});
}

absl::StatusOr<std::string> Notation::Answer(const Position& position, absl::string_view question) {
  if (question == "board") return RowsText(position.board(), '\n');
  if (question == "colour") return position.mover() == kBlack ? "black" : "white";
  if (question == "prisoners") {
    const auto [by_black, by_white] = position.ledger().prisoners;
    return absl::StrCat(by_black, " ", by_white);
  }
  if (absl::ConsumePrefix(&question, "fixed-handicap ")) {
    return HandicapText(position.board(), question, MostFixedHandicap(position.board().size()));
  }
  if (absl::ConsumePrefix(&question, "free-handicap ")) {
    return HandicapText(position.board(), question, position.board().area() - 1);
  }
  return BadInput("Go has no answer to ", Quoted(question));
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
