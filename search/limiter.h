#pragma once

#include <atomic>
#include <cstdint>

#include "search/control.h"

namespace qiyuan {

// Counts one search's nodes over all its threads, and says when it has to end. Thread-safe.
class SearchLimiter {
 public:
  // A search with a `share` below 1 is one of several for the same move, and gets that part of
  // the target time.
  SearchLimiter(const SearchControl& control, std::uint64_t node_limit, double share = 1)
      : control_(control), node_limit_(node_limit), share_(share), born_(control.Age()) {}

  // Adds nodes, then looks at the clock and the stop signal. A thread that has no answer yet
  // passes `spare_nodes`, which lets it run past the node limit. True if the search must end.
  bool AddNodes(std::uint64_t nodes, bool spare_nodes = false);
  void Stop() { stopped_.store(true, std::memory_order_relaxed); }

  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  // Whether a limit, rather than Stop, has ended the search.
  bool RanOut() const { return ran_out_.load(std::memory_order_relaxed); }
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  const SearchControl& control() const { return control_; }
  std::uint64_t node_limit() const { return node_limit_; }
  Microseconds Age() const { return control_.Age() - born_; }

  // Whether an answer is being waited for, as opposed to analysis or pondering.
  bool OnTheClock() const { return control_.budget().limit < TimeBudget::kUnlimited; }
  // The part of the target time that is used up; 0 where stopping early would save nothing.
  double TargetUsed() const;
  // For MCTS: whether the time left is too short to make up the best move's lead in simulations.
  // It thinks on for longer while that move is not also the best valued.
  bool HasDecided(double lead, bool is_in_doubt) const;

 private:
  const SearchControl& control_;
  const std::uint64_t node_limit_;
  const double share_;
  const Microseconds born_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> ran_out_ = false;
};

}  // namespace qiyuan
