#include "eval/shogi/dominance.h"

#include <algorithm>

#include "eval/shogi/mate.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// The pieces of `hand` whose kinds the mover has, or lacks.
Resources OfKinds(const State& state, Resources hand, bool that_mover_has) {
  Hand part;
  for (const Kind kind : kHandKinds) {
    if (state.hand(state.mover()).Has(kind) == that_mover_has) {
      part.Add(kind, std::bit_cast<Hand>(hand).Count(kind));
    }
  }
  return part.bits();
}

}  // namespace

Resources Dominance::Least(Resources one, Resources other) {
  Hand least;
  for (const Kind kind : kHandKinds) {
    least.Add(kind, std::min(std::bit_cast<Hand>(one).Count(kind),
                             std::bit_cast<Hand>(other).Count(kind)));
  }
  return least.bits();
}

Resources Dominance::Before(const State& state, Move move, Seat attacker, Resources after) {
  auto hand = std::bit_cast<Hand>(after);
  const Kind taken = Unpromoted(state.KindAt(move.to()));
  if (state.ToMove() == attacker) {
    if (move.is_drop()) hand.Add(move.dropped());
    if (taken != kNoKind && hand.Has(taken)) hand.Remove(taken);
  }
  return taken == kNoKind ? hand.bits() : Least(hand.bits(), OffBoard(state));
}

Resources Dominance::Withheld(const State& state) {
  const Bitboard checkers = state.Checkers();
  const bool may_drop = checkers == 0 || (!HasSeveral(checkers) &&
                                          Between(state.King(state.mover()), First(checkers)) != 0);
  return may_drop ? OfKinds(state, OffBoard(state), false) : 0;
}

Resources Dominance::Harmless(const State& state) { return OfKinds(state, OffBoard(state), true); }

// The mates that it finds are by contact or by a knight, so the defender's hand is of no use. A
// declaration counts the whole hand.
Resources Dominance::ProbeNeeds(const State& state) {
  const Move mate = FindMateInOne(state);
  if (mate == Move{}) return state.hand(state.mover()).bits();
  Hand needed;
  if (mate.is_drop()) needed.Add(mate.dropped());
  return needed.bits();
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
