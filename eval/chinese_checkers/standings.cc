#include "eval/chinese_checkers/standings.h"

#include <algorithm>
#include <bit>

#include "eval/chinese_checkers/race.h"
#include "rules/chinese_checkers/move_finder.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

Leaps::Leaps(const HoleSet& army, const HoleSet& occupied, Corner goal) {
  const auto& costs = kHoleCosts[goal];
  const auto note_hops = [&](Hole from, Word destinations) {
    int least = costs[from];
    for (; destinations != 0; destinations &= destinations - 1) {
      least = std::min<int>(least, costs[64 * LatticeOf(from) + std::countr_zero(destinations)]);
    }
    const int gain = costs[from] - least;
    if (gain > 0) list.Add({from, gain});
    second = std::max(second, std::min(gain, best));
    best = std::max(best, gain);
  };
  FindMoves(
      army, occupied, kStar, [](int /*lattice*/, Word /*sources*/, int /*step*/) {}, note_hops);
}

// A seat that has to wait for its turn is behind by that share of a move. The mover is also
// credited with most of what its best move has over a typical one, which steadies the horizon.
Standings::Standings(const Position& position, const Formation& formation)
    : key(position.Key()), seats(position.Seats()) {
  constexpr int kMoveWorth = 120;
  constexpr int kStepWorth = 40;
  constexpr int kCreditPercent = 70;
  const Seat mover = position.ToMove();
  for (int wait = 0, seat = mover; wait < seats; ++wait) {
    costs[seat] =
        CostToFinish(position, seat) + formation.Cost(position, seat) + kMoveWorth * wait / seats;
    leaps[seat] = Leaps(position.pieces(seat), position.occupied(), position.goal(seat));
    seat = seat + 1 == seats ? 0 : seat + 1;
  }
  costs[mover] -= (std::max(leaps[mover].best, kStepWorth) - kMoveWorth) * kCreditPercent / 100;
}

Seat Standings::LeadingRival(Seat seat) const {
  Seat leader = seat == 0 ? 1 : 0;
  for (Seat rival = leader + 1; rival < seats; ++rival) {
    if (rival != seat && costs[rival] < costs[leader]) leader = rival;
  }
  return leader;
}

// The best rival matters most, but any may yet overtake it.
int Standings::Lead(Seat seat) const {
  int sum = -costs[seat];
  for (const int cost : costs) sum += cost;
  return (costs[LeadingRival(seat)] + sum / (seats - 1)) / 2 - costs[seat];
}

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
