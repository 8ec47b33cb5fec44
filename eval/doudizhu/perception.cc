#include "eval/doudizhu/perception.h"

#include <algorithm>
#include <array>

#include "eval/doudizhu/evaluation.h"
#include "eval/doudizhu/inputs.h"
#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

constexpr int kAuctionBucket = kSituations;
// What a bomb or a spring multiplies the payoff by: between playing for the win and for the points.
constexpr float kDoubling = 1.4F;

int RoleOf(const Table& table) {
  return table.phase == Phase::kAuction ? kSeats : SeatsAfter(table.landlord, table.turn);
}

// 0 for a pass, or no move.
int FormOf(Move move) {
  if (!move.IsPlay()) return 0;
  const int kind = static_cast<int>(move.kind()) - static_cast<int>(Kind::kSingles);
  constexpr int kPlainKinds = static_cast<int>(Kind::kRocket) - static_cast<int>(Kind::kBid);
  const bool is_run = move.length() > 1 && !move.IsExplosive();
  return 1 + kind + (is_run ? kPlainKinds : 0);
}

void DescribeCards(Cards hand, int holder, Choice& choice) {
  for (const Rank rank : hand) choice.Add(inputs::kHeld(holder, rank, hand.Count(rank)));
}

// How readily the hand is played out against those cards.
void DescribeSplit(Cards hand, const Split& split, Cards rivals, int holder, Choice& choice) {
  const auto unbeaten = [&](int width) {
    const Cards answers = rivals.AtLeast(width);
    return Cards::RanksAbove(answers.empty() ? -1 : answers.Highest() - 1);
  };
  const auto lowest = [](Cards ranks) { return ranks.empty() ? kRanks : ranks.Lowest(); };
  const Cards singles = split.loose.Exactly(1);
  const Cards pairs = split.loose.Exactly(2);
  const int single_losers = singles.Without(unbeaten(1)).size();
  const int pair_losers = pairs.Without(unbeaten(2)).size();
  const int triples = hand.Exactly(3).size();
  const int bombs = hand.AtLeast(4).size() + (hand.Contains(Cards::Jokers()) ? 1 : 0);
  const int loose_plays = std::max(singles.size() + pairs.size() - triples, 0);

  choice.Add(inputs::kPlays(holder, split.plays));
  choice.Add(inputs::kCost(holder, (split.cost + 450) / 50));
  choice.Add(
      inputs::kSingleLosersAndWinners(holder, single_losers, hand.Among(unbeaten(1)).size()));
  choice.Add(inputs::kPairLosersAndWinners(holder, pair_losers,
                                           hand.AtLeast(2).Among(unbeaten(2)).size()));
  choice.Add(inputs::kLosersLeftAndPlays(holder, single_losers + pair_losers - triples,
                                         split.plays - loose_plays - bombs));
  choice.Add(inputs::kLowestLoose(holder, 0, lowest(singles)));
  choice.Add(inputs::kLowestLoose(
      holder, 1, singles.empty() ? kRanks : lowest(singles - Cards::Of(singles.Lowest()))));
  choice.Add(inputs::kLowestLoose(holder, 2, lowest(pairs)));
  choice.Add(inputs::kRunsTriplesAndBombs(holder, split.plays - loose_plays - bombs - triples,
                                          triples, bombs));
}

// Begins with what lies on the table. Holders count from `first`.
void DescribeTable(const World& world, Seat first, Choice& choice) {
  const Table& table = world.table();
  const int bucket = table.phase == Phase::kAuction ? kAuctionBucket : SituationOf(table);
  choice.Begin(bucket);
  choice.Add(inputs::kSituation(bucket));
  choice.Add(inputs::kToBeat(FormOf(table.to_beat), table.to_beat.rank()));
  choice.Add(inputs::kBombsPlayed(table.bombs));
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const int holder = SeatsAfter(first, seat);
    choice.Add(inputs::kSize(RoleOf(table), holder, table.sizes[seat]));
    if (world.memory().heard_auction && seat < table.call_count) {
      choice.Add(inputs::kCall(first, holder, table.calls[seat]));
    }
  }
}

void DescribeOthers(const World& world, Cards unseen, Choice& choice) {
  const Table& table = world.table();
  for (Rank rank = 0; rank < kRanks; ++rank) choice.Add(inputs::kUnseen(rank, unseen.Count(rank)));
  if (table.turn != table.landlord) {
    for (const Rank rank : table.unplayed_kitty) choice.Add(inputs::kInKitty(rank));
  }
  for (const int other : {0, 1}) {
    const auto& [played, lead, declined] = world.memory().seats[(table.turn + 1 + other) % kSeats];
    // Who has played a rank matters only while some of it is out.
    for (const Rank rank : played.Among(unseen.AtLeast(1))) {
      choice.Add(inputs::kPlayed(other, rank, played.Count(rank) - 1));
    }
    for (int breadth = 0; breadth < Memory::kBreadths; ++breadth) {
      if (declined[breadth] < kRanks)
        choice.Add(inputs::kDeclined(other, breadth, declined[breadth]));
    }
    choice.Add(inputs::kLatestLead(other, FormOf(lead)));
  }
}

}  // namespace

void Perception::DescribeChoices(const World& world, std::span<const Move> moves, Choice& choice) {
  DescribeTable(world, world.ToMove(), choice);
  DescribeCards(world.MoverHand(), 0, choice);
  if (world.table().phase == Phase::kAuction) return DescribeCalls(world, moves, choice);
  const Policy::Turn turn = policy_.TurnOf(world);
  DescribeOthers(world, turn.others, choice);
  for (const Move move : moves) DescribePlay(turn, move, choice);
}

void Perception::DescribeCalls(const World& world, std::span<const Move> calls, Choice& choice) {
  // The base: a cheap hand bids, and each step of the stake needs a cheaper one.
  constexpr float kEvenCost = 140;
  constexpr float kCostPerLogit = 230;
  constexpr float kStep = 0.16F;
  const Cards hand = world.MoverHand();
  const Split split = policy_.splitter().Of(hand);
  DescribeSplit(hand, split, Cards::Pack() - hand, 0, choice);
  const float lead = (kEvenCost - static_cast<float>(split.cost)) / kCostPerLogit;
  const int stake = world.table().stake;
  for (const Move call : calls) {
    const auto bid = static_cast<float>(call.stake());
    choice.BeginOption(bid * (lead - kStep * (bid - 1 + static_cast<float>(stake))));
    choice.Add(inputs::kCallOverStake(world.ToMove(), call.stake(), stake));
  }
}

void Perception::DescribePlay(const Policy::Turn& turn, Move move, Choice& choice) {
  const Cards shed = move.IsPlay() ? move.cards() : Cards();
  const Cards kept = turn.hand - shed;
  const Policy::Features features =
      move.IsPlay() ? policy_.FeaturesOf(turn, move) : Policy::Features();
  const Split split = policy_.splitter().Of(kept);
  const int merit = kept.empty() ? Policy::kGoingOut : policy_.MeritOf(turn, features);
  choice.BeginOption(static_cast<float>(merit) / Policy::kLogit);
  choice.Add(inputs::kForm(turn.situation, FormOf(move)));
  DescribeSplit(kept, split, turn.others, 0, choice);
  if (!move.IsPlay()) return;

  const int breadth = Memory::BreadthOf(move);
  const auto feeding = [&](PlayFeature feature) { return Grade(features[feature], {1, 30, 70}); };
  const auto nearness = [](int cards) { return Grade(cards, {1, 2, 3, 5, 9}); };
  choice.Add(inputs::kRank(turn.situation, breadth, move.rank()));
  for (const Rank rank : shed) {
    choice.Add(inputs::kShedAndKept(rank, shed.Count(rank) - 1, kept.Count(rank)));
  }
  choice.Add(inputs::kCostShed(turn.situation, (features[kCostShed] + 210) / 30));
  choice.Add(inputs::kHoldsPlaysAndRetakes(Grade(features[kLikelyHolds], {10, 30, 60, 100}),
                                           split.plays - 1, features[kRestRetakesLead]));
  choice.Add(inputs::kFeeds(feeding(kFeedsEnemy), feeding(kFeedsPartner)));
  choice.Add(inputs::kBreadthEnemyAndPartner(breadth, nearness(turn.shorter_enemy),
                                             nearness(turn.partner)));
}

void Perception::DescribeOutlook(const World& world, Seat seat, Choice& choice) {
  // Of the hand-made log-odds, which are in hundredths.
  constexpr float kTrust = 0.002F;
  const Table& table = world.table();
  const bool is_auction = table.phase == Phase::kAuction;
  const Seat first = is_auction ? seat : table.landlord;
  DescribeTable(world, first, choice);
  std::array<int, kSeats> plays = {};
  std::array<bool, kSeats> answers = {};
  for (int holder = 0; holder < kSeats; ++holder) {
    const Seat owner = (first + holder) % kSeats;
    const Cards hand = world.hands()[owner];
    const Cards next = world.hands()[Next(owner)];
    const Cards either = next + world.hands()[Previous(owner)].Without(next);
    const Split split = policy_.splitter().Of(hand);
    DescribeCards(hand, holder, choice);
    DescribeSplit(hand, split, holder == 0 || is_auction ? either : world.hands()[first], holder,
                  choice);
    plays[holder] = split.plays - 1;
    answers[holder] = !table.Leading() && !HigherBodies(hand, table.to_beat).empty();
  }
  if (is_auction) return choice.BeginOption(0);
  choice.Add(inputs::kAnswers(SituationOf(table), answers[0], answers[1], answers[2]));
  choice.Add(inputs::kNearEnds(SituationOf(table), plays[0], plays[1], plays[2]));
  const auto lead = static_cast<float>(LandlordLead(world, policy_.splitter()));
  choice.BeginOption(kTrust * (seat == table.landlord ? lead : -lead));
}

float Perception::Payoff(const World& world, Seat seat) {
  const Outcome outcome = world.Result();
  if (!outcome.finished || outcome.IsDraw()) return 0;
  const float size = world.table().Doublings() > world.table().bombs ? kDoubling : 1;
  return outcome.WonBy(seat) ? size : -size;
}

float Perception::Stake(const World& world, Seat seat) {
  // One that keeps the values of calls within those of plays.
  constexpr float kInAuction = 6;
  const Table& table = world.table();
  if (table.phase != Phase::kCardPlay) return kInAuction;
  auto stake = static_cast<float>(table.stake * (seat == table.landlord ? 2 : 1));
  for (int bomb = 0; bomb < table.bombs; ++bomb) stake *= kDoubling;
  return stake;
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
