#pragma once

#include "rules/tictactoe/position.h"
#include "search/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::tictactoe {

struct Knowledge {
  using Position = tictactoe::Position;
  using State = Position;

  static constexpr Tuning kTuning = {};

  static Score Evaluate(const State& state);
};

static_assert(qiyuan::Knowledge<Knowledge>);

}  // namespace qiyuan::inline QIYUAN_ISA::tictactoe
