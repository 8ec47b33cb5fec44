// The whole board, as the side to move would like to see it.

#include <algorithm>

#include "eval/junqi/inputs.h"
#include "eval/junqi/overview.h"
#include "eval/junqi/perception.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

void DescribeArmy(const World& world, Seat owner, const PerArmy<Point>& flags, Choice& choice) {
  constexpr int kFarthestSiege = 7;
  const Field& field = world.field();
  const int relation = RelationOf(field, world.ToMove(), owner);
  const bool is_enemy = !world.Allied(world.ToMove(), owner);
  for (const int slot : Members(field.Army(owner))) {
    const PieceId piece = PieceOf(owner, slot);
    const Kind kind = world.kinds()[piece];
    const Point point = field.PointOf(piece);
    choice.Add(inputs::kPlace(relation, kind, PlaceFor(field, owner, point)));
    const Conduct& conduct = world.trail().ConductOf(piece);
    if (conduct.IsVictor() || conduct.kinds == Only(kEngineer)) {
      choice.Add(inputs::kExposure(is_enemy, kind, conduct.deeds[kWonFight] > 1));
    }
    for (const Seat enemy : Members(Has(world.Mobile(owner), slot) ? field.Enemies(owner) : 0)) {
      const int distance = field.board().Distance(point, flags[enemy]);
      if (distance <= kFarthestSiege) choice.Add(inputs::kSiege(is_enemy, kind, distance - 1));
    }
  }
  const bool is_shown = world.ShownFlag(owner) != kNowhere;
  for (const Point post : field.board().site(flags[owner]).links) {
    const int guard = field.IsEmpty(post)                            ? kKinds
                      : world.Allied(owner, OwnerOf(field.At(post))) ? world.KindAt(post)
                                                                     : kKinds + 1;
    choice.Add(inputs::kBesideFlag(relation, is_shown, guard));
  }
}

// Each piece of the mover with each enemy that it could reach, and that could reach it.
void DescribeContacts(const World& world, Choice& choice) {
  const Field& field = world.field();
  const Seat seat = world.ToMove();
  for (const int slot : Members(world.Mobile(seat))) {
    const Point from = field.PointOf(PieceOf(seat, slot));
    field.ForEachReach(from, false, [&](Point to) {
      if (!Has(field.Enemies(seat), OwnerOf(field.At(to)))) return;
      const bool is_safe = field.board().IsCamp(from);
      const bool is_out_of_reach = field.board().IsCamp(to);
      if (is_safe && is_out_of_reach) return;
      choice.Add(inputs::kContact(world.KindAt(from), world.KindAt(to),
                                  is_safe           ? 1
                                  : is_out_of_reach ? 2
                                                    : 0));
    });
  }
}

}  // namespace

void Perception::DescribeOutlook(const World& world, Seat seat, Choice& choice) {
  constexpr float kPerLead = 2;
  const Field& field = world.field();
  Overview overview(field);
  PerArmy<Point> flags = {};
  for (const Seat owner : Members(field.SeatsIn())) {
    for (const int slot : Members(field.Army(owner))) {
      const PieceId piece = PieceOf(owner, slot);
      const Kind kind = world.kinds()[piece];
      if (kind == kFlag) flags[owner] = field.PointOf(piece);
      if (kind == kMine || Has(world.Mobile(owner), slot)) {
        overview.Add(!world.Allied(seat, owner), kind, 1);
      }
    }
    overview.Add(!world.Allied(seat, owner), kFlag, 1);
  }
  overview.Describe(choice);
  for (const bool of_enemy : {false, true}) {
    for (const Kind kind : Members<Kind>(kOfficers)) {
      if (overview.Count(of_enemy, kind) == 0) continue;
      choice.Add(inputs::kOutranked(of_enemy, kind, overview.Betters(of_enemy, kind)));
    }
  }
  for (const Seat owner : Members(field.SeatsIn())) DescribeArmy(world, owner, flags, choice);
  DescribeContacts(world, choice);
  choice.BeginOption(kPerLead * overview.Lead());
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
