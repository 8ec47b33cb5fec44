#include "rules/tictactoe/notation.h"

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::inline QIYUAN_ISA::tictactoe {

absl::StatusOr<Position> Notation::Start(const GameSpec& /*spec*/, Rng& /*rng*/) {
  return Position();
}

absl::StatusOr<Position> Notation::ParsePosition(const GameSpec& /*spec*/, absl::string_view text) {
  const std::string letters = LowerCaseWithoutSpaces(text);
  if (letters.size() != kSquares || letters.find_first_not_of("xo.") != std::string::npos) {
    return BadInput("a position is nine of X, O and ., not ", Quoted(text));
  }
  std::array<Squares, 2> marks = {};
  for (int square = 0; square < kSquares; ++square) {
    if (letters[square] != '.') marks[letters[square] == 'x' ? 0 : 1] |= 1 << square;
  }
  const Position position(marks[0], marks[1]);
  const Seat to_move = position.ToMove();
  if (to_move != 0 && to_move != 1) return BadInput("X has as many marks as O, or one more");
  if (position.HasLine(to_move)) return BadInput("a mark was made after three in a row");
  return position;
}

std::string Notation::PositionText(const Position& position) {
  std::string text(kSquares, '.');
  for (int square = 0; square < kSquares; ++square) {
    for (const Seat seat : {0, 1}) {
      if ((position.Marks(seat) >> square & 1) != 0) text[square] = "XO"[seat];
    }
  }
  return text;
}

absl::StatusOr<Position::Move> Notation::ParseMove(const Position& position,
                                                   absl::string_view text) {
  const std::string name = LowerCaseWithoutSpaces(text);
  if (name.size() != 2 || name[0] < 'a' || name[0] > 'c' || name[1] < '1' || name[1] > '3') {
    return BadInput("a move is a square from a1 to c3");
  }
  const Position::Move move = 1 << ((name[1] - '1') * kSide + name[0] - 'a');
  if ((position.Empties() & move) == 0) return BadInput(MoveText(position, move), " is occupied");
  return move;
}

std::string Notation::MoveText(const Position& /*position*/, Position::Move move) {
  const int square = std::countr_zero(move);
  return {static_cast<char>('a' + square % kSide), static_cast<char>('1' + square / kSide)};
}

std::string Notation::Diagram(const Position& position, Glyphs /*glyphs*/) {
  const std::string letters = PositionText(position);
  std::string text = "  abc\n";
  for (int row = 0; row < kSide; ++row) {
    absl::StrAppend(&text, row + 1, " ", letters.substr(row * kSide, kSide), "\n");
  }
  return text;
}

}  // namespace qiyuan::inline QIYUAN_ISA::tictactoe
