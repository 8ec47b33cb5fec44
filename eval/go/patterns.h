// The stones around a move, in rings of growing size, as keys that all eight symmetries and both
// colours share.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/learn/weights.h"
#include "rules/go/position.h"

namespace qiyuan::inline QIYUAN_ISA::go {

// Grows in near-circles: 2 for a side, 3 for a diagonal, 4 for a jump, 5 for a knight's move.
constexpr int Distance(int across, int up) {
  across = std::max(across, -across);
  up = std::max(up, -up);
  return across + up + std::max(across, up);
}

// A pattern takes in the colours up to one of these distances, and the liberties of the eight
// nearest stones.
inline constexpr std::array<int, 8> kRingDistances = {3, 4, 5, 6, 7, 8, 10, 12};
// Within this distance of the last move, a move also has patterns in which that stone is marked.
inline constexpr int kReplyDistance = 8;

class Rings {
 public:
  // Of an empty point.
  Rings(const Position& position, Point point);

  // Takes in the next ring; false if there is none.
  bool Grow();
  PatternKey Key() const { return key_; }
  bool HoldsLastMove() const { return reply_distance_ <= kRingDistances[rings_ - 1]; }
  PatternKey ReplyKey() const;

  // A sum of keys under each symmetry, in one vector.
  using Images = std::array<std::uint32_t, 8>;

 private:
  const Board& board_;
  const Colour mover_;
  const Point point_;
  Images sums_ = {};
  PatternKey key_ = 0;
  int rings_ = 0;
  int reply_distance_ = kRingDistances.back() + 1;
  int reply_cell_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::go
