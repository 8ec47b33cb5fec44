#pragma once

#include <string>
#include <vector>

#include "rules/go/position.h"
#include "rules/notation.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// A position is `ROWS X|O KO PASSES PRISONERS PRISONERS HANDICAP`: rows of `.XO` from the top,
// joined by `/`; who is to move; the ko point or `-`; the passes in a row; the stones that Black
// and White have captured; the handicap stones given. The fields from the ko on may be left out.
struct Notation {
  using Position = go::Position;

  static std::vector<OptionSpec> Options();

  static absl::StatusOr<Position> Start(const GameSpec& spec, Rng& rng);
  static absl::StatusOr<Position> ParsePosition(const GameSpec& spec, absl::string_view text);
  static std::string PositionText(const Position& position);
  static absl::StatusOr<Move> ParseMove(const Position& position, absl::string_view text);
  static std::string MoveText(const Position& position, Move move);
  static std::string Diagram(const Position& position, Glyphs glyphs);

  static absl::StatusOr<Position> GiveTurn(const Position& position, Seat seat);
  // "board": a line of `.XO` for each row, from the top. "colour": `black` or `white`, to move.
  // "prisoners": the stones captured by Black and by White. "fixed-handicap N" and
  // "free-handicap N": where that many stones go on an empty board.
  static absl::StatusOr<std::string> Answer(const Position& position, absl::string_view question);
};

static_assert(GameNotation<Notation> && GivesTurns<Notation> && AnswersQuestions<Notation>);

}  // namespace qiyuan::inline QIYUAN_ISA::go
