// How an army may be set up.

#pragma once

#include <array>

#include "rules/common/rng.h"
#include "rules/junqi/board.h"
#include "rules/junqi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// The kind on each point of Board::Home.
using Deployment = std::array<Kind, kArmySize>;

// The kinds that `seat` may deploy on a point; none outside its own posts and headquarters.
KindSet DeployableOn(const Board& board, Seat seat, Point point);
// The same by the point's place in Board::Home, which is alike for every seat.
KindSet DeployableIn(int slot);

// Uniform over all legal deployments.
Deployment RandomDeployment(Rng& rng);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
