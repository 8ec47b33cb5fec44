#include "eval/xiangqi/safety.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

// Signs of an attack add up to a pressure, whose square is the cost: one alone means little.
constexpr int kSafeChariotCheck = 31;
constexpr int kSafeHorseCheck = 28;
constexpr int kSafeCannonCheck = 16;
constexpr int kWeakPoint = 8;
constexpr int kMissingAdvisor = 7;
constexpr int kMissingElephant = 5;
constexpr int kRankLeft = 8;
constexpr int kNoFlight = 8;
constexpr int kDefender = -2;
constexpr int kSquaredPressurePerPoint = 64;
constexpr Score kMostDanger = 700;

// A cannon aimed at the general, by the number of pieces between them.
constexpr Score kOpenCannonOnFile = 170;
constexpr Score kOpenCannonOnRank = 40;
constexpr Score kPinningCannonOnFile = 30;
constexpr Score kPinningCannonOnRank = 20;
constexpr Score kHorsePinnedInPalace = 90;
constexpr Score kMaskedBattery = 60;

// Cannons feed on missing elephants, and a pair of chariots on missing advisors.
constexpr Score kElephantGapToCannon = 8;
constexpr Score kAdvisorGapToChariots = 40;

Score CannonDanger(const Position& position, Seat side, Point cannon) {
  const Point general = position.General(side);
  const Bitboard line = Between(general, cannon);
  const Bitboard screens = line & position.Occupied();
  const bool on_file = FileOf(cannon) == FileOf(general);
  if (screens == 0) {
    // No guard may step into the line, and any attacker that does gives check. It needs the room.
    const Score full = on_file ? kOpenCannonOnFile : kOpenCannonOnRank;
    return Count(line) >= 2 ? full : full / 4;
  }
  if (Count(screens) != 2) return 0;
  Score danger = on_file ? kPinningCannonOnFile : kPinningCannonOnRank;
  if ((screens & position.Pieces(side, kHorse) & kPalace[side]) != 0)
    danger += kHorsePinnedInPalace;
  // An attacker among the screens uncovers check wherever it goes.
  if ((screens & position.Officers(Opponent(side))) != 0) danger += kMaskedBattery;
  return danger;
}

Score GuardGaps(const Position& position, Seat side) {
  const auto enemies = [&](Kind kind) { return Count(position.Pieces(Opponent(side), kind)); };
  const int advisors = 2 - Count(position.Pieces(side, kAdvisor));
  const int elephants = 2 - Count(position.Pieces(side, kElephant));
  return elephants * enemies(kCannon) * kElephantGapToCannon +
         (enemies(kChariot) == 2 ? advisors * kAdvisorGapToChariots : 0);
}

int CheckPressure(const Position& position, Seat side, const AttackInfo& enemy,
                  Bitboard undefended) {
  const Point general = position.General(side);
  const Bitboard safe = undefended & ~position.Pieces(Opponent(side));
  const Sight sight = SightFrom(general, position.Occupied());
  const Bitboard horse_checks = HorseOrigins(general, position.Occupied());
  return ((safe & sight.direct & enemy.by_kind[kChariot]) != 0) * kSafeChariotCheck +
         ((safe & horse_checks & enemy.by_kind[kHorse]) != 0) * kSafeHorseCheck +
         ((safe & sight.screened & enemy.cannon_moves) != 0) * kSafeCannonCheck;
}

// The palace points on a file that the enemy's general commands.
Bitboard FacedPoints(const Position& position, Seat side) {
  return SightFrom(position.General(Opponent(side)), position.Occupied()).direct & kPalace[side];
}

int Pressure(const Position& position, Seat side, const AttackInfo& own, const AttackInfo& enemy) {
  const Point general = position.General(side);
  const Bitboard faced = FacedPoints(position, side);
  const Bitboard attacked = enemy.all | faced;
  const Bitboard by_general_alone = own.by_kind[kGeneral] & ~own.twice;
  const Bitboard undefended = ~own.all | (by_general_alone & (enemy.twice | faced));
  const Bitboard flights = own.by_kind[kGeneral] & ~position.Pieces(side) & ~attacked;
  return enemy.siege_weight + CheckPressure(position, side, enemy, undefended) +
         kWeakPoint * Count(by_general_alone & attacked) + kNoFlight * (flights == 0) +
         kMissingAdvisor * (2 - Count(position.Pieces(side, kAdvisor))) +
         kMissingElephant * (2 - Count(position.Pieces(side, kElephant))) +
         kRankLeft * RankOf(SeenBy(side, general)) + kDefender * own.defenders;
}

}  // namespace

Score Danger(const Position& position, Seat side, const AttackInfo& own, const AttackInfo& enemy) {
  Score danger = 0;
  const Bitboard aimed = position.Pieces(Opponent(side), kCannon) & Cross(position.General(side));
  for (const Point cannon : PointsOf(aimed)) danger += CannonDanger(position, side, cannon);
  if (enemy.besiegers > 0) {
    const int pressure = std::max(Pressure(position, side, own, enemy), 0);
    const Score siege = std::min(pressure * pressure / kSquaredPressurePerPoint, kMostDanger);
    danger += enemy.besiegers > 1 ? siege : siege / 2;
  }
  // An attack needs pieces to follow it up.
  constexpr int kEnoughForce = 6;
  const int force = std::min(Force(position, Opponent(side)) + 1, kEnoughForce);
  return danger * force / kEnoughForce + GuardGaps(position, side);
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
