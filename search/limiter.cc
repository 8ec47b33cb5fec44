#include "search/limiter.h"

namespace qiyuan {

bool SearchLimiter::AddNodes(std::uint64_t nodes, bool spare_nodes) {
  const std::uint64_t total = nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes;
  const TimeBudget budget = control_.budget();
  if (control_.stopped() || (total >= node_limit_ && !spare_nodes) ||
      control_.Spent() >= budget.limit || (share_ < 1 && Age() >= budget.target * share_)) {
    ran_out_.store(true, std::memory_order_relaxed);
    Stop();
  }
  return stopped();
}

double SearchLimiter::TargetUsed() const {
  const TimeBudget budget = control_.budget();
  if (budget.IsFixed() || share_ < 1) return 0;
  return static_cast<double>(control_.Spent().count()) /
         static_cast<double>(budget.target.count() + 1);
}

bool SearchLimiter::HasDecided(double lead, bool is_in_doubt) const {
  const double used = TargetUsed();
  const double allowance = is_in_doubt ? 1.8 : 1;
  return used > 0 && static_cast<double>(nodes()) * (allowance / used - 1) < lead;
}

}  // namespace qiyuan
