// Counting a finished game.

#pragma once

#include <array>

#include "rules/go/board.h"

namespace qiyuan::inline QIYUAN_ISA::go {

using PointSet = PointMap<bool>;

// Whose each point is once the `dead` stones are lifted: a stone's own colour, or the only colour
// that its empty region touches. Neutral points are kEmpty.
PointMap<Colour> Owners(const Board& board, const PointSet& dead = {});

// In the order of the option `scoring`.
enum class Scoring { kArea, kTerritory };
// What White gets for N handicap stones under area scoring, in the order of its option.
enum class Compensation { kAll, kAllButOne, kNone };
// What may not come back: a colouring; a colouring with the same side to move; or only the position
// before the last move. In the order of the option `ko`.
enum class KoRule { kPositional, kSituational, kSimple };

// The rules, and everything beside the board that enters the count.
struct Ledger {
  // Komi and handicap compensation.
  float WhiteBonus() const;
  // For each seat.
  std::array<float, 2> Count(const Board& board, const PointSet& dead = {}) const;

  Scoring scoring = Scoring::kArea;
  Compensation compensation = Compensation::kAll;
  KoRule ko_rule = KoRule::kPositional;
  float komi = 0;
  int handicap = 0;
  bool allows_suicide = false;        // Of two stones or more.
  std::array<int, 2> prisoners = {};  // Taken by each seat.
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
