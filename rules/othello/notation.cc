#include "rules/othello/notation.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::inline QIYUAN_ISA::othello {
namespace {

constexpr Bitboard kD4 = Bit(SquareAt(3, 3));
constexpr Bitboard kE4 = Bit(SquareAt(4, 3));
constexpr Bitboard kD5 = Bit(SquareAt(3, 4));
constexpr Bitboard kE5 = Bit(SquareAt(4, 4));

constexpr char kDiscLetters[] = "XO";

std::string SquareText(Square square) {
  return {static_cast<char>('a' + Column(square)), static_cast<char>('1' + Row(square))};
}

char Letter(const Position& position, Square square, char empty) {
  for (const Seat seat : {kBlack, kWhite}) {
    if (Has(position.Discs(seat), square)) return kDiscLetters[seat];
  }
  return empty;
}

absl::StatusOr<Move> CheckPass(const Board& board) {
  const Bitboard moves = board.Moves();
  if (moves == 0) return Move::Pass();
  return BadInput("a pass is allowed only without a move, and ", SquareText(First(moves)),
                  " can be played");
}

absl::StatusOr<Move> CheckPlacement(const Board& board, Square square) {
  if (Has(board.Moves(), square)) return Move::At(square);
  if (!Has(board.Empties(), square)) return BadInput(SquareText(square), " is occupied");
  return BadInput(SquareText(square), " flips no disc",
                  board.Moves() == 0 ? "; there is no move but to pass" : "");
}

const char* Glyph(char letter, bool playable, Glyphs glyphs) {
  const bool ascii = glyphs == Glyphs::kAscii;
  if (letter == 'X') return ascii ? "X" : "●";
  if (letter == 'O') return ascii ? "O" : "○";
  if (playable) return "+";
  return ascii ? "." : "·";
}

}  // namespace

std::vector<OptionSpec> Notation::Options() {
  return {OptionSpec::Choice("start", {"standard", "parallel"},
                             "the first four discs: crosswise, or like colours side by side")};
}

absl::StatusOr<Position> Notation::Start(const GameSpec& spec, Rng& /*rng*/) {
  if (spec.Value("start") == "parallel") return Position(kD5 | kE5, kD4 | kE4, kBlack);
  return Position(kD5 | kE4, kD4 | kE5, kBlack);
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& /*spec*/, absl::string_view text) {
  // Problem files end a position with a semicolon.
  std::vector<absl::string_view> words =
      Words(absl::StripSuffix(absl::StripAsciiWhitespace(text), ";"));
  if (words.size() < 2) return BadInput("a position is 64 squares, a space, and X or O to move");
  QIYUAN_ASSIGN_OR_RETURN(const Seat to_move,
                          ParseChoice(words.back(), "the side to move", {"X", "O"}));
  words.pop_back();

  const std::string squares = absl::AsciiStrToUpper(absl::StrJoin(words, ""));
  if (squares.size() != kSquares) {
    return BadInput("a position has 64 squares, not ", squares.size());
  }
  Bitboard black = 0;
  Bitboard white = 0;
  for (Square square = 0; square < kSquares; ++square) {
    const char letter = squares[square];
    if (letter == 'X') {
      black |= Bit(square);
    } else if (letter == 'O') {
      white |= Bit(square);
    } else if (letter != '-' && letter != '.') {
      return BadInput(SquareText(square), " must be X, O or -, not ",
                      Quoted(squares.substr(square, 1)));
    }
  }
  return Position(black, white, to_move);
}

std::string Notation::PositionText(const Position& position) {
  std::string text;
  for (Square square = 0; square < kSquares; ++square) text += Letter(position, square, '-');
  return text + ' ' + kDiscLetters[position.ToMove()];
}

absl::StatusOr<Move> Notation::ParseMove(const Position& position, absl::string_view text) {
  const Board& board = position.board();
  if (board.IsFinished()) return BadInput("the game is over");
  const std::string move = LowerCaseWithoutSpaces(text);
  if (move == "pass" || move == "pa") return CheckPass(board);
  if (move.size() != 2 || !OnBoard(move[0] - 'a', move[1] - '1')) {
    return BadInput("a move is a square from a1 to h8, or pass, not ", Quoted(text));
  }
  return CheckPlacement(board, SquareAt(move[0] - 'a', move[1] - '1'));
}

std::string Notation::MoveText(const Position& /*position*/, Move move) {
  return move.IsPass() ? "pass" : SquareText(move.square());
}

std::string Notation::Diagram(const Position& position, Glyphs glyphs) {
  const Bitboard moves = position.board().Moves();
  std::string text = "  a b c d e f g h\n";
  for (int row = 0; row < kSide; ++row) {
    absl::StrAppend(&text, row + 1);
    for (int column = 0; column < kSide; ++column) {
      const Square square = SquareAt(column, row);
      absl::StrAppend(&text, " ", Glyph(Letter(position, square, '.'), Has(moves, square), glyphs));
    }
    text += '\n';
  }
  absl::StrAppend(&text, "Black ", Glyph('X', false, glyphs), " ", Count(position.Discs(kBlack)),
                  ", White ", Glyph('O', false, glyphs), " ", Count(position.Discs(kWhite)), "\n");
  return text;
}

absl::StatusOr<std::string> Notation::Answer(const Position& position, absl::string_view question) {
  if (question == "colour") return position.ToMove() == kBlack ? "black" : "white";
  if (question != "board") return BadInput("othello cannot answer ", Quoted(question));
  std::string rows;
  for (Square square = 0; square < kSquares; ++square) {
    if (square > 0 && Column(square) == 0) rows += '\n';
    rows += Letter(position, square, '.');
  }
  return rows;
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
