#include "eval/xiangqi/evaluation.h"

#include "eval/xiangqi/attack_info.h"
#include "eval/xiangqi/ending.h"
#include "eval/xiangqi/placement.h"
#include "eval/xiangqi/safety.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

constexpr Score kTempo = 14;

// By the number of points it can go to without meeting a soldier or a guard.
constexpr int kHorseMobility[] = {-55, -28, -10, 2, 11, 18, 23, 27, 30};
constexpr int kChariotMobility[] = {-50, -36, -25, -17, -10, -4, 1,  6,  11,
                                    15,  19,  22,  25,  28,  30, 32, 34, 35};
constexpr Weight kCannonStep = {2, 2};

constexpr Weight kOnlyChariots = {30, 40};
constexpr Weight kHorseWithCannon = {0, 20};
constexpr Weight kLinkedSoldier = {15, 10};
constexpr Weight kLinkedGuards = {14, 6};
constexpr Weight kScreenAtHome = {5, 15};  // Each advisor, for a side that has a cannon.
constexpr Weight kPinnedByChariot = {45, 30};
constexpr Weight kOfficerHitByLesser = {40, 25};
constexpr Weight kChariotHitByOfficer = {25, 25};
constexpr Weight kLooseOfficerHit = {40, 30};
constexpr Weight kLooseLesserHit = {18, 22};

constexpr int kSiegeWeight[kKinds] = {0, 19, 0, 0, 25, 15, 19, 0};
// Horses and soldiers are slow, so they count from the palace's surroundings.
constexpr Bitboard kApproaches[] = {Rectangle(2, 6, 0, 3), Rectangle(2, 6, 6, 9)};

// One side's share of the evaluation. Each step needs the one before it done for both sides.
template <Seat kSide>
class HandEvaluation {
 public:
  explicit HandEvaluation(const Position& position) : position_(position) {
    AddSoldiers();
    AddGuards();
  }

  void AddOfficers(const AttackInfo& enemy) {
    const Bitboard open = ~position_.Pieces(kSide) & ~enemy.ByLesser();
    for (const Point point : PointsOf(Own(kHorse))) AddHorse(point, open);
    for (const Point point : PointsOf(Own(kCannon))) AddCannon(point, open);
    for (const Point point : PointsOf(Own(kChariot))) AddChariot(point, open);
    if (Own(kHorse) != 0 && Own(kCannon) != 0) attack_ += kHorseWithCannon;
    if (Own(kChariot) != 0 && Theirs(kChariot) == 0) attack_ += kOnlyChariots;
    if (Own(kCannon) != 0) attack_ += kScreenAtHome * Count(Own(kAdvisor));
  }

  // Guards are worth as much as there is to guard against, whatever their own side has left.
  Score Total(const AttackInfo& enemy) const {
    const int enemy_force = Force(position_, kEnemy);
    return (attack_ + Threats(enemy)).Blend(Force(position_, kSide) + enemy_force, 2 * kFullForce) +
           defence_.Blend(enemy_force, kFullForce) - Danger(position_, kSide, survey_, enemy);
  }

  const AttackInfo& attack_info() const { return survey_; }

 private:
  static constexpr Seat kEnemy = Opponent(kSide);

  Bitboard Own(Kind kind) const { return position_.Pieces(kSide, kind); }
  Bitboard Theirs(Kind kind) const { return position_.Pieces(kEnemy, kind); }

  void Besiege(Kind kind, int count) {
    survey_.besiegers += count;
    survey_.siege_weight += count * kSiegeWeight[kind];
  }

  void AddSoldiers() {
    const Bitboard soldiers = Own(kSoldier);
    for (const Point point : PointsOf(soldiers)) attack_ += Worth(kSide, kSoldier, point);
    survey_.Add(kSoldier, SoldierAttacks(kSide, soldiers));
    attack_ += kLinkedSoldier * Count(soldiers & Sideways(soldiers));
    Besiege(kSoldier, Count(Forward(kSide, soldiers & kApproaches[kEnemy])));
  }

  void AddGuards() {
    const auto add = [&](Kind kind, Point point, Bitboard attacks) {
      defence_ += Worth(kSide, kind, point);
      survey_.Add(kind, attacks);
    };
    for (const Point point : PointsOf(Own(kAdvisor))) add(kAdvisor, point, AdvisorAttacks(point));
    for (const Point point : PointsOf(Own(kElephant))) {
      add(kElephant, point, ElephantAttacks(point, position_.Occupied()));
    }
    add(kGeneral, position_.General(kSide), GeneralAttacks(position_.General(kSide)));
    for (const Kind kind : {kAdvisor, kElephant}) {
      defence_ += kLinkedGuards * ((survey_.by_kind[kind] & Own(kind)) != 0);
    }
  }

  void AddOfficer(Kind kind, Point point, Bitboard attacks, bool besieges) {
    attack_ += Worth(kSide, kind, point);
    survey_.Add(kind, attacks);
    Besiege(kind, besieges);
    survey_.defenders += (attacks & kPalace[kSide]) != 0;
  }

  void AddHorse(Point point, Bitboard open) {
    const Bitboard attacks = HorseAttacks(point, position_.Occupied());
    AddOfficer(kHorse, point, attacks,
               Has(kHalf[kEnemy], point) && (attacks & kApproaches[kEnemy] & open) != 0);
    attack_ += Weight{1, 1} * kHorseMobility[Count(attacks & open)];
  }

  void AddCannon(Point point, Bitboard open) {
    const Sight sight = SightFrom(point, position_.Occupied());
    const Bitboard moves = sight.direct & ~position_.Occupied();
    AddOfficer(kCannon, point, sight.screened,
               ((sight.screened | sight.direct) & kPalace[kEnemy]) != 0);
    survey_.cannon_moves |= moves;
    attack_ += kCannonStep * (Count(moves & open) - 7);
  }

  void AddChariot(Point point, Bitboard open) {
    const Sight sight = SightFrom(point, position_.Occupied());
    AddOfficer(kChariot, point, sight.direct, (sight.direct & kPalace[kEnemy]) != 0);
    const int mobility = kChariotMobility[Count(sight.direct & open)];
    attack_ += Weight{mobility, mobility / 2};
    for (const Point behind : PointsOf(sight.screened & (Theirs(kChariot) | Theirs(kGeneral)))) {
      const bool pins = (Between(point, behind) & (Theirs(kHorse) | Theirs(kCannon))) != 0;
      attack_ += kPinnedByChariot * pins;
    }
  }

  Weight Threats(const AttackInfo& enemy) const {
    const Bitboard officers = position_.Officers(kEnemy);
    const Bitboard loose = position_.Pieces(kEnemy) & survey_.all & ~enemy.all;
    const Bitboard by_officers = survey_.by_kind[kHorse] | survey_.by_kind[kCannon];
    return kOfficerHitByLesser * Count(officers & survey_.ByLesser()) +
           kChariotHitByOfficer * Count(Theirs(kChariot) & by_officers) +
           kLooseOfficerHit * Count(loose & officers) + kLooseLesserHit * Count(loose & ~officers);
  }

  const Position& position_;
  AttackInfo survey_;
  Weight attack_;
  Weight defence_;
};

Score RedsLead(const Position& position) {
  HandEvaluation<kRed> red(position);
  HandEvaluation<kBlack> black(position);
  red.AddOfficers(black.attack_info());
  black.AddOfficers(red.attack_info());
  return red.Total(black.attack_info()) - black.Total(red.attack_info());
}

}  // namespace

Score Evaluation(const Position& position) {
  const Score reds_lead = RedsLead(position);
  const int chances = WinningChances(position, reds_lead > 0 ? kRed : kBlack);
  const Score lead = Faded(reds_lead * chances, position) / kFullChances;
  return (position.ToMove() == kRed ? lead : -lead) + kTempo;
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
