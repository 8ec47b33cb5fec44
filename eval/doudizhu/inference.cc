#include "eval/doudizhu/inference.h"

#include <algorithm>

#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

constexpr int kDealsToChooseFrom = 12;

// The chance that a seat passes although it could answer: with cards to spare, only by breaking up
// its hand, or only with twos and jokers.
constexpr float kSpareAnswer = 0.06F;
constexpr float kBreakingAnswer = 0.35F;
constexpr float kDearAnswer = 0.6F;

float ChanceOfPass(Cards hand, Move play) {
  const Cards answers = HigherBodies(hand, play);
  if (answers.empty()) return 1;
  if (answers.Lowest() > kAce) return kDearAnswer;
  const int width = play.shape().width;
  if (play.length() > 1 || width > 2) return kSpareAnswer;
  const int chain = ShapeOf(Kind::kSingles).shortest_run;
  Cards spare = hand.Exactly(width).CommonWith(answers).Without(Cards::RanksAbove(kAce));
  for (const Rank start : hand.AtLeast(1).RunStarts(chain)) {
    spare = spare.Without(Cards::Run(start, chain));
  }
  return spare.empty() ? kBreakingAnswer : kSpareAnswer;
}

// An average hand of 17 has 6 or 7.
int HighCardPoints(Cards hand) {
  return hand.Count(kAce) + 2 * hand.Count(kTwo) + 3 * hand.Count(kBlackJoker) +
         4 * hand.Count(kRedJoker) + 4 * hand.AtLeast(4).size();
}

float ChanceOfBiddingAtLeast(int bid, int points) {
  constexpr int kPointsForOne = 8;
  constexpr float kSpread = 3;
  const auto surplus = static_cast<float>(points - (kPointsForOne + bid - 1));
  // A sigmoid with long tails, as people's habits differ.
  return 0.5F + 0.5F * surplus / (kSpread + std::max(surplus, -surplus));
}

float ChanceOfCall(const View& view, Seat seat, Cards hand) {
  const Table& table = view.table;
  Cards dealt = hand + view.played[seat];
  if (table.phase == Phase::kCardPlay && seat == table.landlord) dealt = dealt.Without(table.kitty);
  if (!view.heard_auction || seat >= table.call_count) return 1;
  const int points = HighCardPoints(dealt);
  if (table.calls[seat] > 0) return ChanceOfBiddingAtLeast(table.calls[seat], points);
  const int stake = *std::max_element(table.calls.begin(), table.calls.begin() + seat + 1);
  return 1 - ChanceOfBiddingAtLeast(stake + 1, points);
}

bool HasClues(const View& view) {
  return !view.HidesNothing() && (view.heard_auction || !view.declined[Next(view.seat)].empty() ||
                                  !view.declined[Previous(view.seat)].empty());
}

// From 0 to 1: how likely the other seats were to call and to pass as they did, with these cards.
// It is never 0, since people make mistakes.
float Plausibility(const View& view, const Position& deal) {
  float chance = 1;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (view.Sees(seat)) continue;
    const Cards hand = deal.hands()[seat];
    chance *= ChanceOfCall(view, seat, hand);
    for (const Move play : view.declined[seat]) chance *= ChanceOfPass(hand, play);
  }
  return chance;
}

}  // namespace

// Importance resampling (Rubin, 1987). Rejection could starve after many passes.
Position PlausibleDeal(const View& view, Rng& rng) {
  Position chosen = view.Sample(rng);
  if (!HasClues(view)) return chosen;
  float total = Plausibility(view, chosen);
  for (int deals = 1; deals < kDealsToChooseFrom; ++deals) {
    const Position deal = view.Sample(rng);
    const float own = Plausibility(view, deal);
    total += own;
    if (rng.Unit() * total < own) chosen = deal;
  }
  return chosen;
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
