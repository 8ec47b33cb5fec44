#include "eval/doudizhu/splitter.h"

#include "eval/doudizhu/weights.h"
#include "rules/doudizhu/move.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

constexpr const GroupCosts& kGroupCosts = kBaseWeights.costs;

}  // namespace

// Only chains cut across ranks, so only they have to be tried.
Split Splitter::Cheapest(Cards hand) {
  Split best = WithoutChains(hand);
  for (const Kind kind : {Kind::kSingles, Kind::kPairs}) {
    const Shape& shape = ShapeOf(kind);
    const GroupCosts::Slope& slope =
        kind == Kind::kSingles ? kGroupCosts.chain : kGroupCosts.pair_chain;
    const Cards links = hand.AtLeast(shape.width);
    for (const Rank lowest : links.RunStarts(shape.shortest_run)) {
      for (Rank top = lowest + shape.shortest_run - 1; top <= kAce && links.Count(top) > 0; ++top) {
        const Split rest = Of(hand - Cards::Run(lowest, top - lowest + 1) * shape.width);
        const int cost = rest.cost + slope.At(top);
        if (cost < best.cost) best = {cost, rest.plays + 1, rest.loose};
      }
    }
  }
  return best;
}

Split Splitter::WithoutChains(Cards hand) {
  Split split;
  if (hand.Contains(Cards::Jokers())) {
    split = {kGroupCosts.rocket, 1, {}};
    hand -= Cards::Jokers();
  }
  for (const Rank rank : hand.AtLeast(4)) {
    split.cost += kGroupCosts.bomb.At(rank);
    ++split.plays;
  }
  const Cards triples = hand.Exactly(3);
  AddTriples(triples, split);
  split.loose = hand - hand.Among(hand.AtLeast(3));
  AddLoose(triples.size(), split);
  return split;
}

void Splitter::AddTriples(Cards ranks, Split& split) {
  const Cards continued = ranks.RunStarts(2);
  for (const Rank top : ranks - continued) {
    const bool ends_plane = top > 0 && continued.Count(top - 1) > 0;
    split.cost += ends_plane ? kGroupCosts.plane.At(top) : kGroupCosts.triple[top];
    ++split.plays;
  }
}

void Splitter::AddLoose(int kickers, Split& split) {
  for (const Rank rank : split.loose) {
    const int cost =
        split.loose.Count(rank) == 1 ? kGroupCosts.single[rank] : kGroupCosts.pair[rank];
    if (kickers > 0) {
      --kickers;
      // A card too good to give away is kept, but need not take a play.
      split.cost += cost < 0 ? cost : 0;
    } else {
      split.cost += cost;
      ++split.plays;
    }
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
