#include "eval/shogi/exchange.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// There are seldom more than two. The king is the last resort.
Square Cheapest(const Position& position, Bitboard attackers) {
  Square cheapest = kNowhere;
  Score lowest = kInfinity;
  for (const Square from : Squares(attackers)) {
    const Kind kind = position.KindAt(from);
    const Score value = kind == kKing ? kInfinity - 1 : CaptureValue(kind);
    cheapest = value < lowest ? from : cheapest;
    lowest = std::min(value, lowest);
  }
  return cheapest;
}

}  // namespace

bool SeeAtLeast(const State& state, Move move, Score threshold) {
  const Color us = state.mover();
  const Square to = move.to();
  const Bitboard vacated = Bit(move.is_drop() ? kNowhere : move.from());

  // By how much the mover beats the threshold, if the exchange stops here.
  Score surplus = Gain(state, move) - threshold;
  if (surplus < 0) return false;
  Score at_stake = CaptureValue(state.KindAfter(move));
  if (surplus >= at_stake) return true;
  if ((state.control(Other(us)).with_king & (Bit(to) | vacated)) == 0) return true;

  Bitboard occupied = state.Occupied() ^ vacated;
  for (Color side = Other(us);; side = Other(side)) {
    // `side` is not content, and has to take.
    const Bitboard pinned = state.Shields(side) & ~Ray(state.King(side), to);
    const Bitboard attackers = state.Attackers(side, to, occupied) & occupied & ~pinned;
    if (attackers == 0) return side != us;
    const Square from = Cheapest(state, attackers);
    occupied ^= Bit(from);
    if (from == state.King(side)) {
      const bool defended = (state.Attackers(Other(side), to, occupied) & occupied) != 0;
      return defended != (side == us);
    }
    surplus += side == us ? at_stake : -at_stake;
    at_stake = CaptureValue(state.KindAt(from));
    // Content even if the piece that took is lost for nothing.
    if (side == us ? surplus - at_stake >= 0 : surplus + at_stake < 0) return side == us;
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
