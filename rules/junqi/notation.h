// The text of `junqi` and `junqi4`. Positions and views are in position_text.cc, moves and reports
// in move_text.cc.

#pragma once

#include <string>
#include <vector>

#include "rules/junqi/position.h"
#include "rules/notation.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

struct Notation {
  using Position = junqi::Position;

  static std::vector<OptionSpec> Options(int seats);
  static absl::StatusOr<Position> Start(const GameSpec& spec, Rng& rng);
  static absl::StatusOr<Position> ParsePosition(const GameSpec& spec, absl::string_view text);
  static std::string PositionText(const Position& position);
  static absl::StatusOr<View> ParseView(const GameSpec& spec, Seat seat, absl::string_view text);
  static std::string ViewText(const View& view);
  static std::string Diagram(const View& view, Glyphs glyphs);

  static absl::StatusOr<Action> ParseMove(const Position& position, absl::string_view text);
  static std::string MoveText(const Position& position, const Action& action);
  static std::string DeploymentText(const Deployment& deployment);
  static std::string ReportText(const Position& before, const Action& action, const Position& after,
                                Seat seat);
  static absl::Status Observe(View& view, absl::string_view text);

  // "engage": the moves by which the seat to move comes to a fight soonest.
  static absl::StatusOr<std::string> Answer(const View& view, absl::string_view question);
};

static_assert(GameNotation<Notation> && ViewNotation<Notation> && AnswersQuestions<Notation>);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
