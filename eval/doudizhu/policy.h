#pragma once

#include <array>

#include "eval/doudizhu/splitter.h"
#include "eval/doudizhu/weights.h"
#include "eval/learn/knowledge.h"
#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

Situation SituationOf(const Table& table);

// The card play of a sensible seat that does not search. It reads the mover's own hand and the
// other two as one heap, so it plays no better in a sampled deal than it could at the table.
class Policy {
 public:
  using Features = std::array<int, kPlayFeatures>;

  // What all the plays of one turn are judged against.
  struct Turn {
    Situation situation;
    Cards hand;
    Split split;
    Cards others;
    int others_size;
    int shorter_enemy;  // Hand sizes. The landlord's partner has 0 cards.
    int longer_enemy;
    int partner;
    std::array<float, 3> enemy_odds;  // Of holding one, two or three given cards.
    Features shared;                  // Those that are the same for every play.
  };

  static constexpr int kLogit = 40'000;  // The merit that makes a play e times as likely.
  static constexpr int kGoingOut = 25 * kLogit;

  explicit Policy(const Weights& learned);

  Splitter& splitter() { return splitter_; }

  // The position must be in the card play.
  Turn TurnOf(const Position& position);
  // Higher is better; a pass has 0.
  int Merit(const Turn& turn, Move move);
  // Its two halves, for a play that leaves some cards.
  Features FeaturesOf(const Turn& turn, Move play);
  int MeritOf(const Turn& turn, const Features& features) const;
  // The same, as a sum.
  FeatureVector Describe(const Turn& turn, Move move);
  Move Choose(const Position& position);
  // Every body, but with only its cheapest kickers until the hand is short.
  Coverage ListCandidates(const Position& position, MoveList& moves);

 private:
  // The body with the kickers that the hand misses least, after passing over `skipped` of them.
  // No move if that leaves too few.
  Move WithCheapKickers(Move body, Cards hand, int skipped = 0);

  Splitter splitter_;
  std::array<Features, kSituations> weights_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
