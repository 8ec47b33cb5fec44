#pragma once

#include <vector>

#include "rules/common/hashing.h"
#include "rules/doudizhu/cards.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// The cheapest way to play a hand out, in which triples carry off the dearest singles and pairs.
struct Split {
  int cost = 0;
  int plays = 0;
  Cards loose;  // The singles and pairs, kickers included.
};

// From 100 with one play or card to go, halving with each further one.
constexpr int Nearness(int to_go) { return to_go <= 1 ? 100 : 200 >> to_go; }

// Splits hands, and remembers them.
class Splitter {
 public:
  Split Of(Cards hand) {
    Entry& entry = cache_[hand.bits() * kGoldenRatio64 >> (64 - kCacheBits)];
    if (entry.hand != hand) {
      const Split split = Cheapest(hand);
      entry = {hand, split};
    }
    return entry.split;
  }

 private:
  static constexpr int kCacheBits = 13;

  // A new one is true of the empty hand.
  struct Entry {
    Cards hand;
    Split split;
  };

  Split Cheapest(Cards hand);
  static Split WithoutChains(Cards hand);
  // Adds the triples and planes on a set of ranks.
  static void AddTriples(Cards ranks, Split& split);
  // Adds the singles and pairs that are left once `kickers` of them have been carried off.
  static void AddLoose(int kickers, Split& split);

  std::vector<Entry> cache_ = std::vector<Entry>(1 << kCacheBits);
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
