#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/chinese_checkers/position.h"
#include "rules/notation.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

struct Notation {
  using Position = chinese_checkers::Position;

  static std::vector<OptionSpec> Options();
  static absl::StatusOr<Position> Start(const GameSpec& spec, Rng& rng);

  static absl::StatusOr<Position> ParsePosition(const GameSpec& spec, absl::string_view text);
  static std::string PositionText(const Position& position);
  static std::string Diagram(const Position& position, Glyphs glyphs);

  static absl::StatusOr<Move> ParseMove(const Position& position, absl::string_view text);
  static std::string MoveText(const Position& position, Move move);

  // "routes": a line for each legal move, with the holes that its shortest route stops in.
  static absl::StatusOr<std::string> Answer(const Position& position, absl::string_view question);
};

static_assert(GameNotation<Notation> && AnswersQuestions<Notation>);

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
