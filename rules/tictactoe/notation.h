#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/notation.h"
#include "rules/tictactoe/position.h"

namespace qiyuan::inline QIYUAN_ISA::tictactoe {

struct Notation {
  using Position = tictactoe::Position;

  static absl::StatusOr<Position> Start(const GameSpec& spec, Rng& rng);
  static absl::StatusOr<Position> ParsePosition(const GameSpec& spec, absl::string_view text);
  static std::string PositionText(const Position& position);
  static absl::StatusOr<Position::Move> ParseMove(const Position& position, absl::string_view text);
  static std::string MoveText(const Position& position, Position::Move move);
  static std::string Diagram(const Position& position, Glyphs glyphs);
};

static_assert(GameNotation<Notation>);

}  // namespace qiyuan::inline QIYUAN_ISA::tictactoe
