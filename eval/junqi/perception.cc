#include "eval/junqi/perception.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace qiyuan::inline QIYUAN_ISA::junqi {
namespace {

Question WhichKind(const World& world, Rng& rng) {
  const Seat viewer = world.ToMove();
  MoveList<PieceId, kMaxArmies * kArmySize> enemies;
  for (const Seat owner : Members(world.field().Enemies(viewer))) {
    for (const int slot : Members(world.field().Army(owner))) enemies.Add(PieceOf(owner, slot));
  }
  const PieceId piece = rng.Pick(enemies);
  const Odds odds = world.PlainOddsOf(viewer, piece);
  Question kinds;
  for (const Kind kind : Members<Kind>(kAnyKind)) {
    if (odds[kind] == 0) continue;
    kinds.push_back(
        {.base = static_cast<Score>(Habits::kLogit * std::log(odds[kind])),
         .terms = Habits::Describe(world.field(), world.trail().ConductOf(piece), kind)});
    if (kind == world.kinds()[piece]) std::swap(kinds.front(), kinds.back());
  }
  return kinds;
}

Question WhichDeployment(const World& world) {
  const Outcome outcome = world.Result();
  if (outcome.IsDraw()) return {};
  Question sides;
  for (Seat seat = 0; seat < world.Seats(); ++seat) {
    if (seat != *Members(world.field().Side(seat))) continue;
    FeatureVector& side = sides.emplace_back();
    for (const Seat member : Members(world.field().Side(seat))) {
      Deployment deployment;
      std::copy_n(&world.kinds()[PieceOf(member, 0)], kArmySize, deployment.begin());
      Deployer::Describe(deployment, side.terms);
    }
    if (outcome.WonBy(seat)) std::swap(sides.front(), sides.back());
  }
  return sides;
}

}  // namespace

World Perception::StartWorld(Position position, Rng& rng) const {
  // Some armies stand at random, so that neither odds nor merits are learned from one style alone.
  constexpr int kOneRandomIn = 12;
  while (position.field().turn().deploying) {
    position.Play(
        Action(rng.Below(kOneRandomIn) == 0 ? RandomDeployment(rng) : deployer_.Draw(rng)));
  }
  Trail trail;
  for (Seat seat = 0; seat < position.Seats(); ++seat) trail.Introduce(position.field(), seat);
  return {position, trail, habits_};
}

float Perception::Payoff(const World& world, Seat seat) {
  const Outcome outcome = world.Result();
  if (outcome.IsDraw()) return 0;
  if (outcome.finished) return outcome.WonBy(seat) ? 1 : -1;
  return (world.field().SeatsIn() & world.field().Side(seat)) != 0 ? 0 : -1;
}

Question Perception::QuestionOn(const World& world, Rng& rng) {
  return world.Result().finished ? WhichDeployment(world) : WhichKind(world, rng);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
