#include "eval/doudizhu/policy.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "rules/doudizhu/combinations.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {
namespace {

using Turn = Policy::Turn;

constexpr int kMostShed = 1000;  // A Term cannot count much further.

constexpr int TermOf(int situation, int feature) { return situation * kPlayFeatures + feature; }

constexpr int Flag(bool holds) { return holds ? 100 : 0; }
constexpr int Height(Move play) { return play.rank() * 100 / kRedJoker; }

// Roughly how many ways the other two hands together have to match the play and beat it.
int Answers(const Turn& turn, Move play) {
  if (play.size() == 1) return turn.others.Among(Cards::RanksAbove(play.rank())).size();
  return play == Move::Rocket() ? 0 : 2 * HigherBodies(turn.others, play).size();
}

int Holds(const Turn& turn, Move play, int answers) {
  if (play.size() > turn.longer_enemy) return 100;
  const float expected = answers * turn.enemy_odds[std::min(play.size(), 3) - 1];
  return static_cast<int>(100 / (1 + expected * (1 + expected)));
}

int Feeds(const Turn& turn, Move play, int answers, int hand_size) {
  return play.size() == hand_size ? std::min(100, 100 * answers / turn.others_size) : 0;
}

int FeedsEnemy(const Turn& turn, Move play, int answers) {
  return std::max(Feeds(turn, play, answers, turn.shorter_enemy),
                  Feeds(turn, play, answers, turn.longer_enemy));
}

bool RetakesLead(const Turn& turn, Move play, Cards rest) {
  const Cards own = HigherBodies(rest, play);
  // A set of ranks with a higher top has the greater bits.
  return !own.empty() && HigherBodies(turn.others, play).bits() < 2 * own.bits();
}

// Whether a body breaks up the hand for nothing, which is seen without the cost of a new split.
bool IsWasteful(const Table& table, Move body, Cards hand, Cards loose) {
  constexpr int kFewCards = 3;
  if (body.size() > 2 || body.rank() >= kAce) return false;
  if (std::min({table.sizes[0], table.sizes[1], table.sizes[2]}) <= kFewCards) return false;
  const int spare = loose.Count(body.rank());
  return table.Leading() ? spare != body.size()
                         : spare < body.size() && body.rank() != hand.Highest();
}

}  // namespace

Situation SituationOf(const Table& table) {
  const int trick = table.Leading() ? 0 : SeatsAfter(table.owner, table.turn);
  return static_cast<Situation>(SeatsAfter(table.landlord, table.turn) * kSeats + trick);
}

Policy::Policy(const Weights& learned) {
  for (int situation = 0; situation < kSituations; ++situation) {
    for (int feature = 0; feature < kPlayFeatures; ++feature) {
      weights_[situation][feature] =
          kBaseWeights.play[feature][situation] + learned.table[TermOf(situation, feature)];
    }
  }
}

Turn Policy::TurnOf(const Position& position) {
  const Table& table = position.table();
  const int next = table.sizes[Next(table.turn)];
  const int previous = table.sizes[Previous(table.turn)];
  const bool alone = table.turn == table.landlord;
  const int landlord = table.sizes[table.landlord];
  Turn turn = {
      .situation = SituationOf(table),
      .hand = position.MoverHand(),
      .split = splitter_.Of(position.MoverHand()),
      .others = position.hands()[Next(table.turn)] + position.hands()[Previous(table.turn)],
      .others_size = next + previous,
      .shorter_enemy = alone ? std::min(next, previous) : landlord,
      .longer_enemy = alone ? std::max(next, previous) : landlord,
      .partner = alone ? 0 : next + previous - landlord,
      .enemy_odds = {},
      .shared = {},
  };
  const float share = static_cast<float>(turn.longer_enemy) / turn.others_size;
  const float second = alone ? 1 - share : 0;
  turn.enemy_odds = {share + second, share * share + second * second,
                     share * share * share + second * second * second};

  turn.shared[kAnyPlay] = 100;
  turn.shared[kNearEnemyEnd] = Nearness((turn.shorter_enemy + 2) / 2);
  turn.shared[kNearPartnerEnd] = alone ? 0 : Nearness((turn.partner + 2) / 2);
  if (!table.Leading()) {
    const int answers = Answers(turn, table.to_beat);
    turn.shared[kTrickHeight] = Height(table.to_beat);
    turn.shared[kTrickHolds] = Holds(turn, table.to_beat, answers);
    turn.shared[kTrickFeedsEnemy] = FeedsEnemy(turn, table.to_beat, answers);
  }
  return turn;
}

Policy::Features Policy::FeaturesOf(const Turn& turn, Move play) {
  const Cards left = turn.hand - play.cards();
  const Split rest = splitter_.Of(left);
  const int answers = Answers(turn, play);
  const int holds = Holds(turn, play, answers);
  const int near_end = Nearness(rest.plays);

  Features features = turn.shared;
  features[kCostShed] = std::clamp(turn.split.cost - rest.cost, -kMostShed, kMostShed);
  features[kPlaysShed] = 50 * (turn.split.plays - rest.plays);
  features[kCardsShed] = 20 * play.size();
  features[kHeight] = Height(play);
  features[kIsSingle] = Flag(play.size() == 1);
  features[kIsPair] = Flag(play.size() == 2 && !play.IsExplosive());
  features[kIsExplosive] = Flag(play.IsExplosive());
  features[kExplosiveNearEnd] = play.IsExplosive() ? near_end : 0;
  features[kLikelyHolds] = holds;
  features[kSurelyHolds] = Flag(holds == 100);
  features[kHoldsBeforeLastPlay] = rest.plays == 1 ? holds * holds / 100 : 0;
  features[kHoldsNearEnd] = holds * near_end / 100;
  features[kHoldsNearEnemyEnd] = holds * features[kNearEnemyEnd] / 100;
  features[kRestRetakesLead] = Flag(RetakesLead(turn, play, left));
  features[kRestCost] = rest.cost / 4;
  features[kNearEnd] = near_end;
  features[kFeedsEnemy] = FeedsEnemy(turn, play, answers);
  features[kFeedsPartner] = Feeds(turn, play, answers, turn.partner);
  return features;
}

int Policy::Merit(const Turn& turn, Move move) {
  if (!move.IsPlay()) return 0;
  if (move.size() == turn.hand.size()) return kGoingOut;
  return MeritOf(turn, FeaturesOf(turn, move));
}

int Policy::MeritOf(const Turn& turn, const Features& features) const {
  return std::inner_product(features.begin(), features.end(), weights_[turn.situation].begin(), 0);
}

FeatureVector Policy::Describe(const Turn& turn, Move move) {
  if (!move.IsPlay() || move.size() == turn.hand.size()) return {.base = Merit(turn, move)};
  const Features features = FeaturesOf(turn, move);
  FeatureVector description;
  for (int feature = 0; feature < kPlayFeatures; ++feature) {
    if (features[feature] == 0) continue;
    description.base += features[feature] * kBaseWeights.play[feature][turn.situation];
    description.terms.emplace_back(TermOf(turn.situation, feature), features[feature]);
  }
  return description;
}

Move Policy::Choose(const Position& position) {
  const Table& table = position.table();
  const Cards hand = position.MoverHand();
  const Cards loose = splitter_.Of(hand).loose;
  MoveList plays;
  ForEachBody(hand, table.to_beat, [&](Move body) {
    if (IsWasteful(table, body, hand, loose)) return;
    const Move play = WithCheapKickers(body, hand);
    if (play != Move{}) plays.Add(play);
  });
  Move best = Move::Pass();
  if (plays.empty()) return best;

  const Turn turn = TurnOf(position);
  int best_merit = table.Leading() ? std::numeric_limits<int>::min() : 0;
  for (const Move play : plays) {
    const int merit = Merit(turn, play);
    if (merit > best_merit) {
      best = play;
      best_merit = merit;
    }
  }
  return best;
}

Coverage Policy::ListCandidates(const Position& position, MoveList& moves) {
  constexpr int kShortHand = 7;
  const Cards hand = position.MoverHand();
  if (position.table().phase == Phase::kAuction || hand.size() <= kShortHand) {
    position.GenerateMoves(moves);
    return Coverage::kComplete;
  }
  Coverage coverage = Coverage::kComplete;
  if (!position.table().Leading()) moves.Add(Move::Pass());
  ForEachBody(hand, position.table().to_beat, [&](Move body) {
    if (body.shape().kickers == 0) return moves.Add(body);
    coverage = Coverage::kPruned;
    for (const int skipped : {0, 1}) {
      const Move play = WithCheapKickers(body, hand, skipped);
      if (play != Move{} && !moves.Contains(play)) moves.Add(play);
    }
  });
  return coverage;
}

Move Policy::WithCheapKickers(Move body, Cards hand, int skipped) {
  const Shape& shape = body.shape();
  int missing = shape.kickers * body.length();
  if (missing == 0) return body;

  // Low groups of just the kicker's size go first, then other loose cards, then anything.
  Cards spare = SpareCards(hand, body);
  const Cards loose = splitter_.Of(hand - body.cards()).loose.CommonWith(spare);
  const Cards low = loose - loose.Among(Cards::RanksAbove(kAce));
  const int width = shape.kicker_width;
  Cards kickers;
  for (const Cards source : {low.Exactly(width) * width, loose, spare, spare, spare}) {
    for (const Rank rank : source.CommonWith(spare).AtLeast(width)) {
      const Cards kicker = Cards::Of(rank) * width;
      spare -= kicker;
      if (skipped-- > 0) continue;
      kickers += kicker;
      if (--missing > 0) continue;
      return KickerFault(body, kickers) == nullptr ? body.WithKickers(kickers) : Move{};
    }
  }
  return {};
}

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
