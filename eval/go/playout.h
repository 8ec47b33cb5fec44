#pragma once

#include "eval/go/shapes.h"
#include "rules/common/rng.h"
#include "rules/go/position.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// Plays a game out until only eyes and sekis are left. It answers the last move where tactics or
// shape call for it, and otherwise plays at random.
class PlayoutPolicy {
 public:
  // A chain with an eye of its own may be in a seki, which giving it up as a dead shape would
  // spoil. Playouts that judge the stones' status spare it.
  enum class EyedChains { kGivenUp, kSpared };

  PlayoutPolicy() = default;
  explicit PlayoutPolicy(EyedChains eyed_chains) : eyed_chains_(eyed_chains) {}

  // Move{} when both sides have run out of moves, or in a cycle that only superko would stop.
  Move Choose(const Position& position, int plies, Rng& rng) const;

 private:
  const ShapeSet* urgent_ = &UrgentShapes();
  EyedChains eyed_chains_ = EyedChains::kGivenUp;
};

// Who has a point at the end of a playout, when no empty region is more than a few points wide.
inline Colour PlayoutOwner(const Board& board, Point point) {
  if (board[point] != kEmpty) return board[point];
  const bool black = CountSides(board.Around(point), kBlack) > 0;
  const bool white = CountSides(board.Around(point), kWhite) > 0;
  if (black == white) return kEmpty;
  return black ? kBlack : kWhite;
}

// Black's area less White's, by PlayoutOwner.
int PlayoutAreaLead(const Board& board);

}  // namespace qiyuan::inline QIYUAN_ISA::go
