// Hands as the proof search's resources. HasDominance says what each of these is for.

#pragma once

#include <bit>

#include "eval/shogi/state.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// On one board, with the same pieces off it, more of them in hand is never worse.
struct Dominance {
  // The board tells which pieces are off it only as long as the set is the same, so they count too.
  static HashKey BoardKey(const State& state) {
    return state.LeaveFootprint().board ^ Mix(OffBoard(state));
  }
  static HashKey BoardKeyAfter(const State& state, Move move) {
    auto off_board = std::bit_cast<Hand>(OffBoard(state));
    if (move.is_drop()) off_board.Remove(move.dropped());
    if (state.At(move.to()) != kNoPiece) off_board.Add(Unpromoted(state.KindAt(move.to())));
    return state.BoardKeyAfter(move) ^ Mix(off_board.bits());
  }
  static Resources Held(const State& state, Seat attacker) {
    return state.hand(static_cast<Color>(attacker)).bits();
  }
  static bool Covers(Resources more, Resources less) {
    return std::bit_cast<Hand>(more).Covers(std::bit_cast<Hand>(less));
  }
  static Resources Most(Resources one, Resources other) { return one + other - Least(one, other); }
  static Resources Least(Resources one, Resources other);
  static Resources Before(const State& state, Move move, Seat attacker, Resources after);
  static Resources Withheld(const State& state);
  static Resources Harmless(const State& state);
  static Resources ProbeNeeds(const State& state);

  static Resources OffBoard(const State& state) {
    return state.hand(kBlack).bits() + state.hand(kWhite).bits();
  }
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
