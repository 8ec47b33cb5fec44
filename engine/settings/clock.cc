#include "engine/settings/clock.h"

#include <algorithm>

namespace qiyuan {
namespace {

constexpr Microseconds kNone(0);

// A short allowance gives up a tenth rather than the whole lag, or nothing would be left of it.
Microseconds LessLag(Microseconds allowance, Microseconds lag) {
  return allowance - std::min(lag, allowance / 10 + lag / 30);
}

TimeBudget ShareOut(const SeatClock& clock, int moves_left, Microseconds lag) {
  const Microseconds main =
      std::max<Microseconds>(clock.remaining.value_or(Milliseconds(0)), kNone);
  const Microseconds byoyomi = clock.byoyomi;
  const int moves = clock.moves_to_go > 0 ? std::min(clock.moves_to_go, moves_left) : moves_left;
  if (byoyomi > kNone) {
    // Running out of main time costs nothing, so it goes at twice the usual pace.
    const Microseconds most = LessLag(main + byoyomi, lag);
    return {std::min(most, byoyomi + 2 * main / moves), std::min(most, byoyomi + 8 * main / moves)};
  }
  if (moves == 1) return {LessLag(main, lag) * 9 / 10, LessLag(main, lag) * 9 / 10};

  // Three lags stay on the clock for good, so that one hitch does not lose the game.
  const Microseconds spare = std::max(main - std::min(3 * lag, main * 3 / 4), kNone);
  const Microseconds target = std::min(spare / moves + clock.increment * 3 / 4, spare / 2);
  return {target, std::min(4 * target, spare * 3 / 4)};
}

}  // namespace

TimeBudget PlanTime(const SeatClock& clock, int moves_left, Milliseconds lag) {
  TimeBudget budget;
  if (clock.remaining || clock.byoyomi > kNone) budget = ShareOut(clock, moves_left, lag);
  if (clock.per_move) budget.limit = std::min(budget.limit, LessLag(*clock.per_move, lag));
  budget.limit = std::max(budget.limit, kNone);
  budget.target = std::min(budget.target, budget.limit);
  return budget;
}

}  // namespace qiyuan
