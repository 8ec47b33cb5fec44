#include "eval/xiangqi/signs.h"

#include <algorithm>
#include <cassert>

#include "eval/xiangqi/attack_info.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {
namespace {

// One side's. Each step needs the one before it done for both sides.
template <Seat kSide>
class SignFinder {
 public:
  explicit SignFinder(const Position& position)
      : position_(position),
        general_(position.General(kSide)),
        from_general_(SightFrom(general_, position.Occupied())) {
    ours_.Add(kSoldier, SoldierAttacks(kSide, Own(kSoldier)));
    for (const Point point : PointsOf(Own(kAdvisor))) ours_.Add(kAdvisor, AdvisorAttacks(point));
    for (const Point point : PointsOf(Own(kElephant))) {
      ours_.Add(kElephant, ElephantAttacks(point, position.Occupied()));
    }
    ours_.Add(kGeneral, GeneralAttacks(general_));
  }

  void FindMobility(const AttackInfo& enemy) {
    const Bitboard occupied = position_.Occupied();
    const Bitboard open = ~position_.Pieces(kSide) & ~enemy.ByLesser();
    AddMobility<0, 2, 4>(kHorse, open, [&](Point point) {
      const Bitboard attacks = HorseAttacks(point, occupied);
      ours_.Add(kHorse, attacks);
      return attacks;
    });
    AddMobility<1, 4, 8>(kCannon, open, [&](Point point) {
      const Sight sight = SightFrom(point, occupied);
      ours_.Add(kCannon, sight.screened);
      ours_.cannon_moves |= sight.direct & ~occupied;
      return sight.direct & ~occupied;
    });
    AddMobility<2, 5, 9>(kChariot, open, [&](Point point) {
      const Sight sight = SightFrom(point, occupied);
      ours_.Add(kChariot, sight.direct);
      behind_screens_ |= sight.screened;
      return sight.direct;
    });
  }

  std::uint64_t FindRest(const SignFinder<Opponent(kSide)>& other) {
    FindThreats(other.ours_, other.behind_screens_);
    FindAtGeneral(other.ours_, other.from_general_.direct & kPalace[kSide]);
    FindCannons();
    assert(count_ == kSigns);
    return signs_;
  }

  const AttackInfo& attack_info() const { return ours_; }

 private:
  friend class SignFinder<Opponent(kSide)>;

  void Add(bool holds) { signs_ |= std::uint64_t{holds} << count_++; }
  Bitboard Own(Kind kind) const { return position_.Pieces(kSide, kind); }
  Bitboard Theirs(Kind kind) const { return position_.Pieces(Opponent(kSide), kind); }

  // Whether one piece, and whether both, have more open points than each limit.
  template <int... kLimits>
  void AddMobility(Kind kind, Bitboard open, auto moves_from) {
    int best = 0;
    int second = 0;
    for (const Point point : PointsOf(Own(kind))) {
      const int mobility = Count(moves_from(point) & open);
      second = std::min(best, mobility);
      best = std::max(best, mobility);
    }
    ((Add(best > kLimits), Add(second > kLimits)), ...);
  }

  void FindThreats(const AttackInfo& enemy, Bitboard behind_screens) {
    const Bitboard hanging = enemy.all & ~ours_.all;
    const Bitboard outnumbered = enemy.twice & ~ours_.twice;
    Bitboard threatened = 0;
    const auto find = [&](Bitboard pieces, Bitboard by_lesser, Bitboard pressed) {
      Add((pieces & hanging) != 0);
      Add((pieces & by_lesser) != 0);
      Add((pieces & pressed) != 0);
      Add((pieces & ~ours_.all) != 0);
      threatened |= pieces & (hanging | by_lesser);
    };
    find(Own(kChariot), enemy.ByLesser() | enemy.by_kind[kHorse] | enemy.by_kind[kCannon],
         enemy.all);
    find(Own(kCannon), enemy.ByLesser(), outnumbered);
    find(Own(kHorse), enemy.ByLesser(), outnumbered);
    Add(Count(threatened) > 1);
    Add((behind_screens & position_.Officers(kSide) & ~ours_.all) != 0);
    Add((behind_screens & Own(kGeneral)) != 0);
    for (const Kind kind : {kAdvisor, kElephant}) {
      Add((Own(kind) & hanging) != 0);
      Add((Own(kind) & outnumbered) != 0);
    }
    Add((Own(kSoldier) & hanging & kHalf[kSide]) != 0);
    Add((Own(kSoldier) & hanging & ~kHalf[kSide]) != 0);
  }

  // `faced` are the palace points on a file that the enemy's general commands.
  void FindAtGeneral(const AttackInfo& enemy, Bitboard faced) {
    const Bitboard attacked = enemy.all | faced;
    const Bitboard by_general_alone = ours_.by_kind[kGeneral] & ~ours_.twice;
    const Bitboard safe = ~ours_.all | (by_general_alone & (enemy.twice | faced));
    for (const Bitboard checks :
         {from_general_.direct & enemy.by_kind[kChariot],
          HorseOrigins(general_, position_.Occupied()) & enemy.by_kind[kHorse],
          from_general_.screened & enemy.cannon_moves}) {
      Add((checks & ~position_.Pieces(Opponent(kSide))) != 0);
      Add((checks & ~position_.Pieces(Opponent(kSide)) & safe) != 0);
    }
    const int flights = Count(ours_.by_kind[kGeneral] & ~position_.Pieces(kSide) & ~attacked);
    Add(flights == 0);
    Add(flights <= 1);
    Add(faced != 0);
    Add((by_general_alone & attacked) != 0);
    Add((by_general_alone & enemy.twice) != 0);
    for (const int many : {1, 3, 5}) Add(Count(enemy.all & kPalace[kSide]) >= many);
  }

  // Those aimed at the general, by what stands between.
  void FindCannons() {
    std::array<bool, 7> found = {};
    for (const Point cannon : PointsOf(Theirs(kCannon) & Cross(general_))) {
      const Bitboard screens = Between(general_, cannon) & position_.Occupied();
      const bool on_file = FileOf(cannon) == FileOf(general_);
      const int count = Count(screens);
      found[on_file] |= count == 0;
      found[2 + on_file] |= count == 2;
      found[4] |= count == 3;
      found[5] |= count == 2 && (screens & position_.Officers(kSide)) != 0;
      found[6] |= count == 2 && (screens & position_.Officers(Opponent(kSide))) != 0;
    }
    for (const bool holds : found) Add(holds);
  }

  const Position& position_;
  const Point general_;
  const Sight from_general_;
  AttackInfo ours_;
  Bitboard behind_screens_ = 0;  // As our chariots see them.
  std::uint64_t signs_ = 0;
  int count_ = 0;
};

}  // namespace

[[gnu::flatten]] Signs SignsOf(const Position& position) {
  SignFinder<kRed> red(position);
  SignFinder<kBlack> black(position);
  red.FindMobility(black.attack_info());
  black.FindMobility(red.attack_info());
  return {red.FindRest(black), black.FindRest(red)};
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
