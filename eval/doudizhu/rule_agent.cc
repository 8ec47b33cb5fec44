#include "eval/doudizhu/rule_agent.h"

#include <algorithm>

#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

// The published agent never bids. This one bids 1 for two high cards, 2 for three, 3 for more.
Move Call(Cards hand, int stake) {
  const int high_cards = hand.Among(Cards::RanksAbove(kAce)).size();
  const int bid = std::min(high_cards - 1, kHighestBid);
  return bid > stake ? Move::Bid(bid) : Move::Pass();
}

int LongestRun(Cards ranks, Rank lowest) {
  int length = 1;
  while (ranks.RunStarts(length + 1).Count(lowest) > 0) ++length;
  return length;
}

// The group that holds the lowest card, when the rocket, bombs, triples and chains are set aside
// in that order. Pairs in a row go as two chains or as plain pairs.
Move Lead(Cards hand) {
  if (hand == Cards::Jokers()) return Move::Rocket();
  const Rank lowest = hand.Lowest();
  const int count = hand.Count(lowest);
  if (count == 4) return Move::Body(Kind::kBomb, lowest, 1);
  if (count == 3) return Move::Body(Kind::kTriples, lowest, LongestRun(hand.Exactly(3), lowest));
  const int length = LongestRun(hand.AtLeast(1) - hand.AtLeast(3), lowest);
  if (length >= ShapeOf(Kind::kSingles).shortest_run) {
    return Move::Body(Kind::kSingles, lowest, length);
  }
  return Move::Body(count == 2 ? Kind::kPairs : Kind::kSingles, lowest, 1);
}

}  // namespace

Move RuleAgentMove(const View& view, Rng& rng) {
  const Table& table = view.table;
  const Cards hand = view.hands[view.seat];
  if (table.phase == Phase::kAuction) return Call(hand, table.stake);
  if (table.Leading()) return Lead(hand);

  MoveList moves;
  ForEachBody(hand, table.to_beat, [&](Move body) { AddWithAllKickers(body, hand, moves); });
  // Matching plays come first, the lowest with the lowest kickers at their head.
  if (!moves.empty() && moves[0].Matches(table.to_beat)) return moves[0];
  if (table.Allied(view.seat, table.owner)) return Move::Pass();
  moves.Add(Move::Pass());
  return rng.Pick(moves);
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
