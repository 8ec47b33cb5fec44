#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "search/config.h"
#include "search/mcts/network/looker.h"
#include "search/mcts/network/summary.h"
#include "search/threads.h"

namespace qiyuan {

// MCTS whose leaves a network evaluates, in batches that are gathered with virtual losses. The part
// of the tree that is still ahead is kept for the next search. A node, as limits count them, is one
// simulation.
//
// The network takes nearly all of the time, so one lock serves the tree and the cache.
template <HasNetwork K>
class NetworkMcts {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  // The tree and the cache take as much from the heap as `memory` holds, and leave it untouched.
  // The configuration outlives this.
  NetworkMcts(std::span<std::byte> memory, const SearchConfig<K>& config)
      : config_(config), most_tree_bytes_(memory.size() / 2), cache_(memory.size() / 2) {}

  // All positions that it is then given have the same rules and board.
  void CreateWorkers(int threads, const Position& position) {
    while (std::ssize(lookers_) < threads)
      lookers_.push_back(std::make_unique<Looker<K>>(config_.knowledge, position));
  }

  SearchResult<Move> Search(const Task<Position>& task) {
    CreateWorkers(task.threads, task.known);
    for (int thread = 0; thread < task.threads; ++thread) lookers_[thread]->Start(task, thread);
    PlantRoot(task);
    if (!task.limiter.AddNodes(1))
      RunOnThreads(task.threads, [&](int thread) { Work(task, thread); });
    return Summarise(task);
  }

 private:
  using Node = NetworkNode<Move>;
  using Shared = std::shared_ptr<const Evaluation<Move>>;

  struct Simulation {
    std::vector<Node*> trail;  // From the root to the leaf.
    std::vector<Move> line;
    HashKey key = 0;
  };

  // root.h
  void PlantRoot(const Task<Position>& task);
  std::unique_ptr<Node> Inherit(const Task<Position>& task);
  std::vector<Prior<Move>> RootPolicy(const Task<Position>& task) const;
  void Revalue(Node& node, const Utility& utility);

  // simulations.h
  void Work(const Task<Position>& task, int thread);
  std::vector<Simulation> Gather(const Task<Position>& task, Looker<K>& looker);
  std::optional<Simulation> Descend();
  std::size_t Select(const Node& node, bool is_root) const;
  void BackUp(const Simulation& simulation, Shared evaluation);
  void MakeRoom();
  void Update(Node& node, const Utility& utility);

  TreeSummary<Move> Summary() const { return {config_.tuning, *utility_, *root_, bonuses_}; }

  SearchResult<Move> Summarise(const Task<Position>& task) {
    const std::lock_guard lock(mutex_);
    SearchResult<Move> result = Summary().Result(task.lines, task.forecast.ownership);
    result.selective_depth = deepest_;
    result.evaluations = evaluations_;
    result.hash_permille = std::min<std::size_t>(1000, 1000 * tree_bytes_ / most_tree_bytes_);
    if (task.forecast.with_policy) {
      for (const auto [move, share] : whole_policy_) result.policy.emplace_back(move, share);
    }
    return result;
  }

  bool IsEnough(const SearchLimiter& limiter) {
    const std::lock_guard lock(mutex_);
    if (root_->evaluation->policy.size() == 1 && limiter.OnTheClock()) return true;
    if (limiter.TargetUsed() == 0) return false;
    const std::vector<std::size_t> ranks = Summary().Ranked(*root_);
    if (ranks.size() < 2) return limiter.HasDecided(root_->total.visits, false);
    const Estimate& best = root_->children[ranks[0]]->total;
    const Estimate& second = root_->children[ranks[1]]->total;
    return limiter.HasDecided(std::max(0.0, static_cast<double>(best.visits) - second.visits),
                              second.utility < best.utility);
  }

  const SearchConfig<K>& config_;
  const std::size_t most_tree_bytes_;
  std::vector<std::unique_ptr<Looker<K>>> lookers_;

  // These are set before the threads start.
  std::optional<Position> last_root_;
  bool by_agreement_ = false;
  std::optional<Utility> utility_;  // For the seat to move at the root.
  std::vector<Prior<Move>> whole_policy_;
  std::vector<float> bonuses_;

  std::mutex mutex_;
  EvaluationCache<Move> cache_;
  std::unique_ptr<Node> root_;
  std::size_t tree_bytes_ = 0;
  std::vector<const Estimate*> visited_;  // Only so that Update need not allocate.
  int deepest_ = 0;
  std::uint64_t evaluations_ = 0;
};

}  // namespace qiyuan
