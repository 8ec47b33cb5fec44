#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/notation.h"
#include "rules/othello/position.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

struct Notation {
  using Position = othello::Position;

  static std::vector<OptionSpec> Options();
  static absl::StatusOr<Position> Start(const GameSpec& spec, Rng& rng);

  // Any arrangement of discs is taken, since records and problems may start from any.
  static absl::StatusOr<Position> ParsePosition(const GameSpec& spec, absl::string_view text);
  static std::string PositionText(const Position& position);

  static absl::StatusOr<Move> ParseMove(const Position& position, absl::string_view text);
  static std::string MoveText(const Position& position, Move move);

  static std::string Diagram(const Position& position, Glyphs glyphs);
  // "board" gives the rows from the top in `.XO`, one a line; "colour" the colour to move.
  static absl::StatusOr<std::string> Answer(const Position& position, absl::string_view question);
};

static_assert(GameNotation<Notation> && AnswersQuestions<Notation>);

}  // namespace qiyuan::inline QIYUAN_ISA::othello
