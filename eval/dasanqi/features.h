// What the evaluation looks at. Unless it says otherwise, a feature is the mover's count less the
// opponent's.

#pragma once

#include <algorithm>
#include <array>

#include "eval/dasanqi/prospects.h"
#include "rules/dasanqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// "Room" is where stones will be able to step once placing has ended.
enum Feature {
  kTempo,           // Always 1.
  kStones,          // On the board and in hand.
  kOwnThreat,       // 1 if the mover can close a mill.
  kFoeThreat,       // 1 if the opponent could.
  kFoeFork,         // 1 if it could at two points.
  kMillStones,      // Stones in mills.
  kWorkingMill,     // 1 if a mill has room to open, and so to close again.
  kSeesaw,          // 1 if a stone has room to step from one mill into another.
  kWaitingMills,    // Blocked points where a step will close a mill.
  kOpenPairs,       // Lines of two whose third point holds no stone.
  kMobility,        // Steps into the room, with diminishing returns.
  kFreeNeighbours,  // Free points beside a stone.
  kCrossings,       // Stones on the middle ring, which have the most neighbours.
  kCornerStones,    // With diagonals, these stand in three lines.
  kFirstStep,       // 1 for the side that will step first.
  kFirstStrike,     // 1 if that side can close a mill with that step.
  kNeedsMill,       // 1 for seat 0 while the board is on its way to filling up.
  kFeatureCount,
};

using Features = std::array<int, kFeatureCount>;

// Without spare points the free ones will all be filled, so only the blocked ones become room.
inline Points Room(const Position& position) {
  const Layout& layout = position.layout();
  const bool fills_up = Count(position.Free()) == layout.in_hand[0] + layout.in_hand[1];
  return fills_up ? layout.blocked : layout.blocked | position.Free();
}

inline int MobilityWorth(int steps) {
  constexpr std::array<int, 10> kWorth = {0, 4, 7, 9, 11, 12, 13, 14, 15, 16};
  return kWorth[std::min<int>(steps, kWorth.size() - 1)];
}

// Adds one side's counts, times `sign`.
inline void AddSide(const Position& position, Seat seat, const Prospects& side, int sign,
                    Features& features) {
  const Grid& grid = position.grid();
  const Points room = Room(position);
  const Points blocked = position.layout().blocked;
  const int steps = position.Flies(seat) ? kPointCount : grid.CountSteps(side.stones, room);
  const auto add = [&](Feature feature, int count) { features[feature] += sign * count; };
  const auto note = [&](Feature feature, bool holds) { add(feature, holds ? 1 : 0); };

  add(kStones, position.StonesLeft(seat));
  add(kMillStones, Count(side.in_mills));
  note(kWorkingMill, (grid.Neighbours(side.in_mills) & room) != 0);
  note(kSeesaw, (grid.Reachable(side.closings, side.in_mills) & room) != 0);
  add(kWaitingMills, Count(side.reachable & blocked));
  add(kOpenPairs, Count(side.closings.Any() & (blocked | position.Free())));
  add(kMobility, MobilityWorth(steps));
  add(kFreeNeighbours, Count(grid.Neighbours(side.stones) & position.Free()));
  add(kCrossings, Count(side.stones & kMiddleRing));
  add(kCornerStones, grid.HasDiagonals() ? Count(side.stones & kCorners) : 0);
  if (!position.IsPlacing()) return;

  const bool steps_first = seat == position.variant().first_stepper;
  note(kFirstStep, steps_first);
  note(kFirstStrike, steps_first && (side.reachable & blocked) != 0);
  note(kNeedsMill, seat == 0 && room == 0);
}

inline Features FindFeatures(const Position& position) {
  const Prospects own(position, position.ToMove());
  const Prospects foe(position, position.Opponent());
  Features features = {};
  features[kTempo] = 1;
  features[kOwnThreat] = own.threats != 0 ? 1 : 0;
  features[kFoeThreat] = foe.threats != 0 ? 1 : 0;
  features[kFoeFork] = Count(foe.threats) > 1 ? 1 : 0;
  AddSide(position, position.ToMove(), own, 1, features);
  AddSide(position, position.Opponent(), foe, -1, features);
  return features;
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
