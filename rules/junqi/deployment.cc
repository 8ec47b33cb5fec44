#include "rules/junqi/deployment.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

KindSet DeployableOn(const Board& board, Seat seat, Point point) {
  const Board::Site& site = board.site(point);
  if (site.territory != seat || site.terrain == Terrain::kCamp) return 0;
  KindSet kinds = kOfficers;
  if (site.row != Board::kFrontRow) kinds |= Only(kBomb);
  if (site.row >= Board::kRearRail) kinds |= Only(kMine);
  if (site.terrain == Terrain::kHeadquarters) kinds |= Only(kFlag);
  return kinds;
}

KindSet DeployableIn(int slot) {
  const Board& board = Board::ForSeats(2);
  return DeployableOn(board, 0, board.Home(0)[slot]);
}

// Each kind's slots lie within those of the next, so the number of choices at each step does not
// depend on the earlier ones, and that makes the result uniform.
Deployment RandomDeployment(Rng& rng) {
  Deployment deployment;
  deployment.fill(kUnknown);
  for (const KindSet group : {Only(kFlag), Only(kMine), Only(kBomb), kOfficers}) {
    MoveList<int, kArmySize> slots;
    for (int slot = 0; slot < kArmySize; ++slot) {
      if (deployment[slot] == kUnknown && (DeployableIn(slot) & group) != 0) slots.Add(slot);
    }
    rng.Shuffle(slots);
    int filled = 0;
    for (const Kind kind : Members<Kind>(group)) {
      for (int copy = 0; copy < kArmyCounts[kind]; ++copy) deployment[slots[filled++]] = kind;
    }
  }
  return deployment;
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
