#pragma once

#include <cstdint>

#include "rules/common/move_list.h"
#include "rules/shogi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Seven bits of destination, seven of origin, and one for promotion. The origin of a drop is its
// kind, counted on from the last square.
class Move {
 public:
  Move() = default;

  static constexpr Move OnBoard(Square from, Square to, bool promotes = false) {
    return Move(to | from << 7 | (promotes ? kPromotionBit : 0));
  }
  static constexpr Move Drop(Kind kind, Square to) { return Move(to | (kSquares + kind) << 7); }
  // The claim of an impasse. It is never generated, and has no squares.
  static constexpr Move Declaration() { return Move(1 << 15); }

  constexpr Square to() const { return bits_ & 127; }
  constexpr Square from() const { return bits_ >> 7 & 127; }
  constexpr bool promotes() const { return (bits_ & kPromotionBit) != 0; }
  constexpr bool is_drop() const { return from() > kSquares; }
  constexpr Kind dropped() const { return static_cast<Kind>(from() - kSquares); }

  friend constexpr bool operator==(Move, Move) = default;

 private:
  static constexpr int kPromotionBit = 1 << 14;

  explicit constexpr Move(int bits) : bits_(bits) {}

  std::uint16_t bits_;
};

// 593 moves are the most with both kings; a position without one has a square more to drop on.
using MoveList = qiyuan::MoveList<Move, 640>;

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
