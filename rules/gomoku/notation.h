#pragma once

#include <string>
#include <vector>

#include "rules/gomoku/position.h"
#include "rules/notation.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

struct Notation {
  using Position = gomoku::Position;

  static std::vector<OptionSpec> GomokuOptions();
  static std::vector<OptionSpec> RenjuOptions();

  static absl::StatusOr<Position> Start(const GameSpec& spec, Rng& rng);
  static absl::StatusOr<Position> ParsePosition(const GameSpec& spec, absl::string_view text);
  static std::string PositionText(const Position& position);
  static absl::StatusOr<Move> ParseMove(const Position& position, absl::string_view text);
  static std::string MoveText(const Position& position, Move move);
  static std::string Diagram(const Position& position, Glyphs glyphs);
  static absl::StatusOr<Position> GiveTurn(const Position& position, Seat seat);

  // "forbidden": Black's forbidden points. "fives": the stones that form fives. "board": the rows
  // from the top, one a line. "colour": the one that the seat to move holds.
  static absl::StatusOr<std::string> Answer(const Position& position, absl::string_view question);
};

static_assert(GameNotation<Notation> && GivesTurns<Notation> && AnswersQuestions<Notation>);

// The pieces that the notation's files share.
absl::StatusOr<Variant> ParseVariant(const GameSpec& spec);
absl::StatusOr<Point> ParsePoint(absl::string_view text, int size);
std::string PointText(Point point);
// From the top, with a letter for each point.
std::string RowsText(const Board& board, absl::string_view separator);

constexpr const char* ColourText(Colour colour) { return colour == kBlack ? "black" : "white"; }

// Indexed by Cell.
inline constexpr char kCellLetters[] = "#XO.";

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
