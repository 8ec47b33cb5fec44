// The text of `junqi-flip`. Positions and views are in flip_position_text.cc, moves and reports in
// flip_move_text.cc.

#pragma once

#include <string>
#include <vector>

#include "rules/junqi/flip_position.h"
#include "rules/notation.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

struct FlipNotation {
  using Position = FlipPosition;

  static std::vector<OptionSpec> Options();
  static absl::StatusOr<Position> Start(const GameSpec& spec, Rng& rng);
  static absl::StatusOr<Position> ParsePosition(const GameSpec& spec, absl::string_view text);
  static std::string PositionText(const Position& position);
  static absl::StatusOr<FlipView> ParseView(const GameSpec& spec, Seat seat,
                                            absl::string_view text);
  static std::string ViewText(const FlipView& view);
  static std::string Diagram(const FlipView& view, Glyphs glyphs);

  static absl::StatusOr<Move> ParseMove(const Position& position, absl::string_view text);
  static std::string MoveText(const Position& position, Move move);
  static std::string ReportText(const Position& before, Move move, const Position& after,
                                Seat seat);
  static absl::Status Observe(FlipView& view, absl::string_view text);

  // A colour's digit and a letter, such as "0c".
  static absl::StatusOr<FlipPiece> ParsePiece(absl::string_view text);
  static std::string PieceText(FlipPiece piece);
};

static_assert(GameNotation<FlipNotation> && ViewNotation<FlipNotation>);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
