#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

namespace qiyuan {

using Milliseconds = std::chrono::milliseconds;
using Microseconds = std::chrono::microseconds;

struct TimeBudget {
  static constexpr Microseconds kUnlimited = std::chrono::hours(24 * 365);

  Microseconds target = kUnlimited;  // What an ordinary move should take.
  Microseconds limit = kUnlimited;   // Never passed.

  // When unused time is lost there is no reason to stop before the limit.
  bool IsFixed() const { return target >= limit; }
};

// The handle by which other threads steer a running search. Every member is thread-safe.
class SearchControl {
 public:
  using Clock = std::chrono::steady_clock;

  void Stop() { stopped_ = true; }
  // The budget counts from now. A pondering search gets one when its guess comes true.
  void StartBudget(TimeBudget budget) {
    budget_start_ = Age();
    target_ = budget.target;
    limit_ = budget.limit;
  }

  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  TimeBudget budget() const { return {target_.load(), limit_.load()}; }
  // The time charged to the budget so far.
  Microseconds Spent() const { return Age() - budget_start_.load(); }
  Microseconds Age() const {
    return std::chrono::duration_cast<Microseconds>(Clock::now() - created_);
  }

 private:
  const Clock::time_point created_ = Clock::now();
  std::atomic<bool> stopped_ = false;
  std::atomic<Microseconds> budget_start_ = Microseconds(0);
  std::atomic<Microseconds> target_ = TimeBudget::kUnlimited;
  std::atomic<Microseconds> limit_ = TimeBudget::kUnlimited;
};

inline constexpr std::uint64_t kUnlimitedNodes = std::numeric_limits<std::uint64_t>::max();

}  // namespace qiyuan
