// The features that make a quiet move likely to be the best, reported to a tally as those of
// placement.h are. With a hundred moves to choose from, search tries only the first few at most
// nodes, and history alone is slow to find them.

#pragma once

#include <span>

#include "eval/shogi/placement.h"
#include "eval/shogi/state.h"
#include "eval/shogi/weights.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// By the cheapest enemy that attacks the square: none, a major piece or the king, a general, or a
// spear. Then by whether it is defended.
inline int Peril(const Control& enemy, Square square, bool defended) {
  const int attack = Holds(enemy.with_king, square) + Holds(enemy.by_minors, square) +
                     Holds(enemy.by_spears, square);
  return 2 * attack + defended;
}

[[gnu::always_inline]] inline void DescribeQuietMove(const State& state, Move move, auto& tally) {
  const Weights::Policy& policy = state.weights().policy;
  const Color us = state.mover();
  const Control& ours = state.control(us);
  const Control& theirs = state.control(Other(us));
  const Placement& placement = state.placement(us);
  const Kind kind = state.KindAfter(move);
  const Square to = move.to();

  const int actor = ActorOf(state, move);
  bool defended = Holds(ours.with_king, to);
  if (!move.is_drop()) {
    const Square from = move.from();
    defended = Holds(ours.twice, to) || Holds(Neighbours(state.King(us)), to);
    placement.DescribeSquare(policy.places[actor], from, -1, tally);
    tally.Add(policy.leaving[actor][Peril(theirs, from, Holds(ours.with_king, from))], 1);
    tally.Add(policy.promoting[actor], move.promotes());
  }
  const int peril = Peril(theirs, to, defended);
  placement.DescribeSquare(policy.places[actor], to, 1, tally);
  tally.Add(policy.landing[actor][peril], 1);

  const Bitboard targets = Attacks(us, kind, to, state.Occupied()) & state.Pieces(Other(us));
  if (targets == 0) return;
  const Bitboard pieces = targets & ~state.MovingAs(kPawn);
  const Weight(&attacking)[5] = policy.attacking[actor];
  tally.Add(attacking[0], pieces != 0);
  tally.Add(attacking[1], HasSeveral(pieces));
  tally.Add(attacking[2], (pieces & (state.MovingAs(kBishop) | state.MovingAs(kRook))) != 0);
  tally.Add(attacking[3], (targets & ~theirs.with_king) != 0);
  tally.Add(attacking[4], Holds(pieces, state.King(Other(us))));
}

inline int Promise(const State& state, Move move) {
  Sum sum;
  DescribeQuietMove(state, move, sum);
  return sum.total;
}

// The promise of each. It is quickest if the drops of one kind stand together.
void ValueQuietMoves(const State& state, std::span<const Move> moves, int* promises);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
