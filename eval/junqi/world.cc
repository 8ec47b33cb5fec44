#include "eval/junqi/world.h"

#include <algorithm>
#include <array>
#include <span>

namespace qiyuan::inline QIYUAN_ISA::junqi {

World::World(const Position& position, const Trail& trail, const Habits& habits)
    : Position(position), habits_(&habits), trail_(trail) {
  constexpr int kFirstRounds = 6;
  for (Seat owner = 0; owner < Seats(); ++owner) {
    for (int slot = 0; slot < kArmySize; ++slot) {
      const PieceId piece = PieceOf(owner, slot);
      const Conduct& conduct = trail_.ConductOf(piece);
      leanings_[piece] = habits.LeaningOf(field(), conduct);
      for (Seat viewer = 0; viewer < Seats(); ++viewer) {
        possible_[viewer][piece] =
            field().Shows(owner, viewer) ? Only(kinds()[piece]) : conduct.kinds;
      }
    }
  }
  for (const Seat owner : Members(field().SeatsIn())) HearOfCommander(owner);
  for (const Trail::Duel& duel : trail_.duels()) HearDuel(duel);
  for (const Seat viewer : Members(field().SeatsIn())) {
    for (Odds& scarcity : scarcities_[viewer]) std::ranges::copy(kArmyCounts, scarcity.begin());
    Balance(viewer, field().Enemies(viewer), kFirstRounds);
  }
}

Odds World::PlainOddsOf(Seat viewer, PieceId enemy) const {
  static constexpr auto kBits = [] {
    PerKind<int> bits;
    for (const Kind kind : Members<Kind>(kAnyKind)) bits[kind] = Only(kind);
    return bits;
  }();
  Odds odds = scarcities_[viewer][OwnerOf(enemy)];
  const int possible = possible_[viewer][enemy];
  for (int kind = 0; kind < kKinds; ++kind)
    odds[kind] *= (possible & kBits[kind]) != 0 ? 1.0F : 0.0F;
  return odds;
}

Odds World::OddsOf(Seat viewer, PieceId enemy) const {
  // A composed position may leave a piece no kind at all.
  constexpr float kTiny = 1e-20F;
  Odds odds = PlainOddsOf(viewer, enemy);
  for (int kind = 0; kind < kKinds; ++kind) odds[kind] *= leanings_[enemy][kind];
  std::array<float, 4> sums;
  for (int lane = 0; lane < 4; ++lane) sums[lane] = odds[lane] + odds[4 + lane] + odds[8 + lane];
  const float scale = 1 / ((sums[0] + sums[1]) + (sums[2] + sums[3]) + kTiny);
  for (float& chance : odds) chance *= scale;
  return odds;
}

void World::Play(Move move) {
  constexpr int kRoundsAfterFight = 3;
  const PieceId mover = field().At(move.from);
  const PieceId defender = field().At(move.to);
  const Fight fight = FightAfter(move);
  trail_.Record(field(), move, fight);
  Position::Play(move);
  if (field().IsDecided()) return;

  leanings_[mover] = habits_->LeaningOf(field(), trail_.ConductOf(mover));
  for (auto& possible : std::span(possible_).first(Seats()))
    possible[mover] &= trail_.ConductOf(mover).kinds;
  if (fight == Fight::kNone)
    return Balance(ToMove(), field().Enemies(ToMove()) & 1U << OwnerOf(mover), 1);

  leanings_[defender] = habits_->LeaningOf(field(), trail_.ConductOf(defender));
  const SeatSet fighters = (1U << OwnerOf(mover) | 1U << OwnerOf(defender)) & field().SeatsIn();
  for (const Seat owner : Members(fighters)) HearOfCommander(owner);
  HearDuel({mover, defender, fight});
  for (const Seat viewer : Members(field().SeatsIn())) {
    Balance(viewer, field().Enemies(viewer) & fighters, kRoundsAfterFight);
  }
}

void World::HearDuel(const Trail::Duel& duel) {
  for (auto& possible : std::span(possible_).first(Seats())) {
    possible[duel.attacker] &= Clues::KindsThatFit(true, duel.fight, possible[duel.defender]);
    possible[duel.defender] &= Clues::KindsThatFit(false, duel.fight, possible[duel.attacker]);
  }
}

// A commander's fall is known to all, with the piece that it was and the flag.
void World::HearOfCommander(Seat owner) {
  const KindSet telling = Only(kCommander) | Only(kFlag);
  const bool has_fallen = ShownFlag(owner) != kNowhere;
  for (const int slot : Members(has_fallen ? kWholeArmy : kWholeArmy & ~field().Army(owner))) {
    const PieceId piece = PieceOf(owner, slot);
    const KindSet own = Only(kinds()[piece]);
    for (auto& possible : std::span(possible_).first(Seats())) {
      possible[piece] &= (own & telling) != 0 ? own : kAnyKind ^ telling;
    }
  }
}

// Sinkhorn's balancing, as in Clues.
void World::Balance(Seat viewer, SeatSet owners, int rounds) {
  constexpr float kMostScarce = 1e4F;
  for (const Seat owner : Members(owners)) {
    Odds& scarcity = scarcities_[viewer][owner];
    for (int round = 0; round < rounds; ++round) {
      Odds sums;
      sums.fill(1 / kMostScarce);
      for (int slot = 0; slot < kArmySize; ++slot) {
        const Odds odds = OddsOf(viewer, PieceOf(owner, slot));
        for (int kind = 0; kind < kKinds; ++kind) sums[kind] += odds[kind];
      }
      for (int kind = 0; kind < kKinds; ++kind) {
        scarcity[kind] = std::clamp(scarcity[kind] * kArmyCounts[kind] / sums[kind],
                                    1 / kMostScarce, kMostScarce);
      }
    }
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
