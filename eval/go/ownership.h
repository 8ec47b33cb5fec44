#pragma once

#include "eval/go/network_evaluator.h"
#include "rules/go/position.h"

namespace qiyuan::inline QIYUAN_ISA::go {

enum class Status { kAlive, kDead, kSeki };

// From 1 for a point that always ends up Black's to -1 for White's. Neither kind depends on the
// order of the moves or on whose turn it is, so that the dead stones named after the game are those
// that the decision to pass assumed.
using Shares = PointMap<float>;
Shares SharesByPlayouts(const Board& board);
Shares SharesByNetwork(const Position& position, NetworkEvaluator& evaluator);

// What becomes of each point.
class Ownership {
 public:
  Ownership(const Board& board, const Shares& shares);

  // Where the players judge otherwise: makes that stone's chain alive if it is dead, or else dead.
  void Overrule(Point stone);

  float At(Point point) const { return shares_[point]; }
  Status StatusOf(Point stone) const;
  const PointSet& dead() const { return dead_; }

  // Whether the shares confirm every point that a count without the dead stones would award.
  bool ConfirmsCount() const;
  // Whether that count and the shares disagree on the point, or it is nobody's outside a seki.
  bool IsInDoubt(Point point) const;

 private:
  void Count();

  Board board_;
  Shares shares_;
  PointSet dead_ = {};
  PointMap<Colour> owners_;  // By the count.
  PointSet shared_liberties_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
