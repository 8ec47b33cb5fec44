#include "rules/junqi/clues.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

// By whether a piece attacked, the fight's end and the rival's kind: the piece's own kinds.
constexpr auto kFits = [] {
  std::array<std::array<PerKind<KindSet>, 4>, 2> fits = {};
  for (const Kind attacker : Members<Kind>(kMovable)) {
    for (const Kind defender : Members<Kind>(kAnyKind)) {
      const int fight = static_cast<int>(FightOf(attacker, defender));
      fits[1][fight][defender] |= Only(attacker);
      fits[0][fight][attacker] |= Only(defender);
    }
  }
  return fits;
}();

// How readily people put each kind on a point, by its origin. They seldom bury a useful piece.
// The weights are mild, so that an unusual deployment is no great surprise.
constexpr Odds kHabits[] = {
    {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    {0.5F, 0.5F, 0.6F, 0.8F, 1, 1, 1, 1, 0.8F, 1.5F, 0.8F, 1},
    {0.3F, 0.3F, 0.3F, 0.4F, 0.6F, 0.8F, 1.2F, 1.5F, 0.5F, 1, 0.4F, 1},
};

constexpr int kBalancingRounds = 24;
constexpr float kLeastChance = 1e-4F;

void Normalise(Odds& odds) {
  const float scale = 1 / std::accumulate(odds.begin(), odds.end(), 0.0F);
  for (float& chance : odds) chance *= scale;
}

KindSet FitsOfAny(KindSet rival, const PerKind<KindSet>& fits) {
  KindSet kinds = 0;
  for (const Kind kind : Members<Kind>(rival)) kinds |= fits[kind];
  return kinds;
}

}  // namespace

KindSet Clues::KindsThatFit(bool attacked, Fight fight, KindSet rival) {
  return FitsOfAny(rival, Fits(attacked, fight));
}

const PerKind<KindSet>& Clues::Fits(bool attacked, Fight fight) {
  return kFits[attacked ? 1 : 0][static_cast<int>(fight)];
}

void Clues::Introduce(PieceId piece, KindSet possible, Origin origin) {
  possible_[piece] = possible;
  origins_[piece] = origin;
  news_ |= 1U << OwnerOf(piece);
}

void Clues::Narrow(PieceId piece, KindSet kinds) {
  if ((possible_[piece] & ~kinds) == 0) return;
  possible_[piece] &= kinds;
  news_ |= 1U << OwnerOf(piece);
}

void Clues::NarrowByRival(PieceId piece, PieceId rival, const PerKind<KindSet>& fits) {
  Narrow(piece, FitsOfAny(possible_[rival], fits));
}

void Clues::AddFight(PieceId attacker, PieceId defender, Fight fight) {
  NarrowByRival(attacker, defender, Fits(true, fight));
  NarrowByRival(defender, attacker, Fits(false, fight));
  if (IsCertain(attacker) || IsCertain(defender)) return;
  AddDuel(attacker, defender, true, fight);
  AddDuel(defender, attacker, false, fight);
}

void Clues::AddDuel(PieceId piece, PieceId rival, bool attacked, Fight fight) {
  duels_.Add({rival, attacked, fight, first_duels_[piece]});
  first_duels_[piece] = duels_.size();
}

bool Clues::Deduce(int seats) {
  SeatSet changed = 0;
  while (news_ != 0) {
    changed |= std::exchange(news_, 0);
    for (Seat seat = 0; seat < seats; ++seat) {
      for (int slot = 0; slot < kArmySize; ++slot) {
        const PieceId piece = PieceOf(seat, slot);
        ForEachRival(piece, [&](PieceId rival, const PerKind<KindSet>& fits) {
          NarrowByRival(piece, rival, fits);
        });
        if (possible_[piece] == 0) return false;
      }
      if (!NarrowByCounts(seat)) return false;
    }
  }
  for (const Seat seat : Members(changed)) {
    Weigh(seat, [&](PieceId piece) { return kHabits[static_cast<int>(origins_[piece])]; });
  }
  return true;
}

void Clues::Reweigh(int seats, const PerPiece<Odds>& leanings) {
  for (Seat seat = 0; seat < seats; ++seat)
    Weigh(seat, [&](PieceId piece) { return leanings[piece]; });
}

// A kind whose pieces are all found is no other piece's, and one with just enough candidates is
// theirs.
bool Clues::NarrowByCounts(Seat seat) {
  PerKind<SlotSet> candidates = {};
  SlotSet certain = 0;
  for (int slot = 0; slot < kArmySize; ++slot) {
    const PieceId piece = PieceOf(seat, slot);
    for (const Kind kind : Members<Kind>(possible_[piece])) candidates[kind] |= 1U << slot;
    if (IsCertain(piece)) certain |= 1U << slot;
  }
  for (const Kind kind : Members<Kind>(kAnyKind)) {
    const int found = std::popcount(candidates[kind] & certain);
    const int most = std::popcount(candidates[kind]);
    if (found > kArmyCounts[kind] || most < kArmyCounts[kind]) return false;
    for (const int slot : Members(candidates[kind] & ~certain)) {
      if (found == kArmyCounts[kind]) Narrow(PieceOf(seat, slot), AllBut(kind));
      if (most == kArmyCounts[kind]) Narrow(PieceOf(seat, slot), Only(kind));
    }
  }
  return true;
}

// Sinkhorn's balancing: scales the chances in turn to sum to 1 for each piece, and to the army's
// count for each kind. Exact odds would take a permanent.
void Clues::Weigh(Seat seat, const auto& leaning_of) {
  const std::span army(&odds_[PieceOf(seat, 0)], kArmySize);
  for (int slot = 0; slot < kArmySize; ++slot) {
    const PieceId piece = PieceOf(seat, slot);
    army[slot] = {};
    for (const Kind kind : Members<Kind>(possible_[piece])) {
      army[slot][kind] = leaning_of(piece)[kind];
    }
  }
  for (int round = 0; round < kBalancingRounds; ++round) {
    Odds scales = {};
    for (const Odds& odds : army) {
      for (int kind = 0; kind < kKinds; ++kind) scales[kind] += odds[kind];
    }
    for (int kind = 0; kind < kKinds; ++kind) scales[kind] = kArmyCounts[kind] / scales[kind];
    for (Odds& odds : army) {
      for (int kind = 0; kind < kKinds; ++kind) odds[kind] *= scales[kind];
      Normalise(odds);
    }
  }
  for (int slot = 0; slot < kArmySize; ++slot) {
    for (const Kind kind : Members<Kind>(possible_[PieceOf(seat, slot)])) {
      army[slot][kind] = std::max(army[slot][kind], kLeastChance);
    }
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
