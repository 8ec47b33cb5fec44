#include "eval/dasanqi/knowledge.h"

#include <algorithm>
#include <cmath>

#include "eval/dasanqi/prospects.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

// A removal is worth more the more it spoils for the opponent and opens for the mover.
class Victims {
 public:
  explicit Victims(const Position& position) : position_(position) {
    const Prospects own(position, position.ToMove());
    const Prospects foe(position, position.Opponent());
    threatening_ = Grid::LinesThrough(foe.closings, foe.threats);
    in_mills_ = foe.in_mills;
    in_the_way_ = own.closings.Any();
    beside_ours_ = position.grid().Neighbours(own.stones);
    beside_theirs_ = position.grid().Neighbours(foe.stones);
  }

  int Worth(Points victims) const {
    return 8 * Count(victims & threatening_) + 4 * Count(victims & in_mills_) +
           3 * Count(victims & in_the_way_) + Count(victims & beside_ours_) +
           Count(victims & ~beside_theirs_) + Count(victims & kMiddleRing);
  }

  Points Best(int count) const {
    const Points enemies = position_.Stones(position_.Opponent());
    Points chosen = 0;
    while (Count(chosen) < count) chosen |= BestOf(position_.Removable(enemies ^ chosen));
    return chosen;
  }

 private:
  Points BestOf(Points candidates) const {
    Points best = PopPoint(candidates);
    while (candidates != 0) {
      const Points victim = PopPoint(candidates);
      if (Worth(victim) > Worth(best)) best = victim;
    }
    return best;
  }

  const Position& position_;
  Points threatening_;
  Points in_mills_;
  Points in_the_way_;
  Points beside_ours_;
  Points beside_theirs_;
};

// Stopping the opponent's mill comes first, then threatening one's own.
int QuietOrder(const Position& position, Move move) {
  const Points target = position.Target(move);
  const Points origin = position.Origin(move);
  const Prospects foe(position, position.Opponent());
  const Points stones = position.Stones(position.ToMove()) ^ origin ^ target;
  const Closings closings = position.grid().ClosingsOf(stones);
  const Points threats =
      (position.Free() ^ origin ^ target) &
      (position.IsPlacing() ? closings.Any() : position.grid().Reachable(closings, stones));
  return 12000 * Count(target & foe.threats) - 8000 * Count(origin & foe.reachable) +
         5000 * std::min(Count(threats), 2) + 1000 * Count(target & kMiddleRing);
}

}  // namespace

void Knowledge::GenerateForcing(const State& state, int /*plies*/, MoveList& moves) {
  const Points threats = Prospects(state, state.ToMove()).threats;
  if (threats == 0) return;
  const Victims victims(state);
  state.ForEachOrigin([&](Points origin, Points targets) {
    for (Points rest = targets & threats; rest != 0;) {
      const Points target = PopPoint(rest);
      const int due = state.RemovalsDue(origin, target);
      if (due > 0) moves.Add({origin | target | victims.Best(due)});
    }
  });
}

int Knowledge::Order(const State& state, Move move) {
  const Points removals = state.Removals(move);
  if (removals == 0) return QuietOrder(state, move);
  return 100000 * Count(removals) + 2000 * Victims(state).Worth(removals);
}

// A softmax of the evaluation after each move.
void Knowledge::WeighMoves(const State& state, std::span<const Move> moves,
                           std::span<float> weights) const {
  constexpr float kTemperature = 60;
  constexpr Score kDecisive = 2000;
  std::ranges::transform(moves, weights.begin(), [&](Move move) {
    State child = state;
    child.Play(move);
    const Outcome outcome = child.ResultOnBoard();
    Score score = outcome.WonBy(child.ToMove()) ? kDecisive : -kDecisive;
    if (!outcome.finished) score = std::clamp(Evaluate(child), -kDecisive, kDecisive);
    if (child.ToMove() != state.ToMove()) score = -score;
    return std::exp(static_cast<float>(score) / kTemperature);
  });
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
