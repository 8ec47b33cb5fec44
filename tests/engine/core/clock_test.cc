#include "engine/settings/clock.h"

#include "gtest/gtest.h"

namespace qiyuan {
namespace {

using std::chrono_literals::operator""ms;

constexpr Milliseconds kLag = 30ms;

TEST(PlanTime, NothingSetMeansNoLimit) {
  EXPECT_EQ(PlanTime({}, 40, kLag).limit, TimeBudget::kUnlimited);
}

TEST(PlanTime, UsesNearlyAllOfTimeThatWouldBeLost) {
  for (const SeatClock& clock :
       {SeatClock{.per_move = 1000ms}, SeatClock{.remaining = 0ms, .byoyomi = 1000ms}}) {
    const TimeBudget budget = PlanTime(clock, 40, kLag);
    EXPECT_TRUE(budget.IsFixed());
    EXPECT_EQ(budget.limit, 1000ms - kLag);
  }
  EXPECT_GE(PlanTime({.per_move = 10ms}, 40, kLag).limit, 8ms);
  EXPECT_EQ(PlanTime({.per_move = 0ms}, 40, kLag).limit, 0ms);
}

TEST(PlanTime, AMoveCapBindsUnderALongClock) {
  EXPECT_LT(PlanTime({.remaining = 900'000ms, .per_move = 500ms}, 10, kLag).limit, 500ms);
}

TEST(PlanTime, AnOverdrawnClockMeansAtOnce) {
  EXPECT_EQ(PlanTime({.remaining = -50ms}, 40, kLag).limit, 0ms);
}

TEST(PlanTime, AnIncrementKeepsEvenTheSlowestMoverAlive) {
  Microseconds left = 1000ms;
  for (int move = 0; move < 1000; ++move) {
    const SeatClock clock{std::chrono::duration_cast<Milliseconds>(left), 10ms};
    left -= PlanTime(clock, 20, kLag).limit + 2ms;
    ASSERT_GT(left, 0ms) << move;
    left += clock.increment;
  }
}

TEST(PlanTime, SharesAPeriodAmongItsMoves) {
  const TimeBudget budget = PlanTime({.remaining = 10'000ms, .moves_to_go = 5}, 40, kLag);
  EXPECT_GT(budget.target, 1500ms);
  EXPECT_LT(budget.target, 2000ms);
}

}  // namespace
}  // namespace qiyuan
