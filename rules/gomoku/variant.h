// The options of the games gomoku and renju.

#pragma once

#include <array>

#include "rules/gomoku/line.h"
#include "rules/gomoku/opening.h"

namespace qiyuan::inline QIYUAN_ISA::gomoku {

enum class Rule { kFreestyle, kStandard, kCaro, kCaro6, kReplace, kRenju };

struct Variant {
  Rule rule = Rule::kFreestyle;
  int size = 15;
  Opening opening = Opening::kFree;
  bool passing = false;
  bool white_wins_draws = false;
  int white_supply = 0;  // Under Rule::kReplace only.

  int Supply(Colour colour) const { return white_supply + (colour == kBlack ? 1 : 0); }
  bool HasFouls(Colour colour) const { return rule == Rule::kRenju && colour == kBlack; }
  bool IsCaro() const { return rule == Rule::kCaro || rule == Rule::kCaro6; }

  Goal GoalOf(Colour colour) const {
    static constexpr std::array kGoalByRule = {Goal::kFiveOrMore,    Goal::kExactFive,
                                               Goal::kUnblockedFive, Goal::kUnblockedFiveOrMore,
                                               Goal::kExactFive,     Goal::kFiveOrMore};
    return HasFouls(colour) ? Goal::kFiveWithoutFouls : kGoalByRule[static_cast<int>(rule)];
  }
};

}  // namespace qiyuan::inline QIYUAN_ISA::gomoku
