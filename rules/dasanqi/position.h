#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "rules/concepts.h"
#include "rules/dasanqi/grid.h"
#include "rules/dasanqi/variant.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// The points that change. What stands on each tells its part: the mover's stone leaves, the empty
// point is filled, and enemy stones are removed.
struct Move {
  static constexpr Move Pass() { return {kAllPoints + 1}; }
  bool operator==(const Move&) const = default;

  Points points;
};

// Everything about a position but its rules. Arrays are by seat.
struct Layout {
  std::array<Points, 2> stones = {};
  Points blocked = 0;
  int quiet_plies = 0;  // Of the moving phase, since the last removal.
  std::array<std::uint8_t, 2> in_hand = {};
  std::uint8_t to_move = 0;
};

class Position {
 public:
  using Move = dasanqi::Move;
  // No arrangement of the stones gives more than 528 moves.
  using MoveList = qiyuan::MoveList<Move, 528>;
  using Footprint = HashKey;

  explicit Position(const Variant& variant)
      : Position(variant, {.in_hand = {variant.stones, variant.stones}}) {}
  Position(const Variant& variant, const Layout& layout) : variant_(variant), layout_(layout) {}

  const Variant& variant() const { return variant_; }
  const Grid& grid() const { return variant_.grid; }
  const Layout& layout() const { return layout_; }

  static constexpr int Seats() { return 2; }
  Seat ToMove() const { return layout_.to_move; }
  Seat Opponent() const { return layout_.to_move ^ 1; }
  Points Stones(Seat seat) const { return layout_.stones[seat]; }
  Points Free() const { return kAllPoints & ~(Stones(0) | Stones(1) | layout_.blocked); }
  int StonesLeft(Seat seat) const { return Count(Stones(seat)) + layout_.in_hand[seat]; }
  // Seat 1 places the last stone.
  bool IsPlacing() const { return layout_.in_hand[1] > 0; }
  bool Flies(Seat seat) const {
    return variant_.flying && !IsPlacing() && Count(Stones(seat)) == 3;
  }

  // The parts of a move. A placement has no origin, and a pass has no part at all.
  Points Origin(Move move) const { return move.points & Stones(ToMove()); }
  Points Target(Move move) const { return move.points & Free(); }
  Points Removals(Move move) const { return move.points & Stones(Opponent()); }

  // How many stones the mover must remove after going from `origin`, if any, to `target`.
  int RemovalsDue(Points origin, Points target) const;
  // Those of one side's `stones` that may be removed next.
  Points Removable(Points stones) const {
    if (!variant_.mills_protect) return stones;
    const Points loose = stones & ~grid().InMills(stones);
    return loose != 0 ? loose : stones;
  }
  // Whether in some order each of `victims` is removable when its turn comes.
  bool MayRemove(Points stones, Points victims) const;

  // Calls `visit(origin, targets)` for each stone that the mover may lift, or once with no origin
  // while placing.
  template <typename Visit>
  void ForEachOrigin(Visit visit) const {
    const Points free = Free();
    if (IsPlacing()) return visit(Points{0}, free);
    const bool flies = Flies(ToMove());
    for (Points rest = Stones(ToMove()) & (flies ? kAllPoints : grid().Neighbours(free));
         rest != 0;) {
      const Points origin = PopPoint(rest);
      visit(origin, flies ? free : grid().Neighbours(origin) & free);
    }
  }

  void GenerateMoves(MoveList& moves) const;
  void Play(Move move);
  Outcome Result() const;
  int QuietPliesLeft() const {
    return variant_.quiet_limit > 0 ? variant_.quiet_limit - layout_.quiet_plies
                                    : std::numeric_limits<int>::max();
  }

  HashKey Key() const {
    const std::uint64_t bits = Stones(0) | std::uint64_t{Stones(1)} << 24 |
                               std::uint64_t{layout_.in_hand[1]} << 48 |
                               std::uint64_t{layout_.to_move} << 56;
    return Mix(bits + Mix(layout_.blocked + 1));
  }
  Footprint LeaveFootprint() const { return Key(); }
  Outcome JudgePath(std::span<const Footprint> path, Judge judge) const;

  // The endings other than by repetition or the number of moves.
  Outcome ResultOnBoard() const;
  bool IsStuck() const {
    return !IsPlacing() && !Flies(ToMove()) && (grid().Neighbours(Stones(ToMove())) & Free()) == 0;
  }

 private:
  // Adds `chosen` with every choice of `count` more victims among `candidates`.
  void AddRemovals(Move chosen, Points candidates, int count, MoveList& moves) const;
  void AddMills(Points origin, Points target, MoveList& moves) const;

  Variant variant_;
  Layout layout_;
};

inline int Position::RemovalsDue(Points origin, Points target) const {
  const int mills = grid().ClosingsOf(Stones(ToMove()) ^ origin).MillsAt(target);
  return std::min({mills, variant_.removal_per_mill ? mills : 1, Count(Stones(Opponent()))});
}

inline void Position::Play(Move move) {
  const Seat mover = ToMove();
  const Points removed = Removals(move);
  layout_.stones[mover] ^= move.points & kAllPoints & ~removed;
  layout_.stones[mover ^ 1] ^= removed;
  layout_.to_move ^= 1;
  if (!IsPlacing()) {
    layout_.quiet_plies = removed != 0 ? 0 : layout_.quiet_plies + 1;
    return;
  }
  --layout_.in_hand[mover];
  if (variant_.blocks) layout_.blocked |= removed;
  if (!IsPlacing()) {
    layout_.blocked = 0;
    layout_.to_move = variant_.first_stepper;
  }
}

inline Outcome Position::ResultOnBoard() const {
  for (const Seat seat : {0, 1}) {
    if (StonesLeft(seat) < variant_.min_stones) return Outcome::Win(seat ^ 1, "too few stones");
  }
  if ((Stones(0) | Stones(1)) == kAllPoints) return Outcome::Win(1, "full board without a mill");
  if (!variant_.stuck_passes && IsStuck()) return Outcome::Win(Opponent(), "no step left");
  return Outcome::Ongoing();
}

inline Outcome Position::Result() const {
  const Outcome outcome = ResultOnBoard();
  const bool stale = variant_.quiet_limit > 0 && layout_.quiet_plies >= variant_.quiet_limit;
  return stale && !outcome.finished ? Outcome::Draw("too long without a removal") : outcome;
}

static_assert(GameState<Position> && HasPathRules<Position>);

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
