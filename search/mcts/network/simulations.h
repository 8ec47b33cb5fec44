// A search with a network, once it runs: down to some leaves, through the network, and back up.

#pragma once

#include <algorithm>
#include <cmath>

#include "search/mcts/network/network_mcts.h"

namespace qiyuan {

// The first thread also reports, and decides when to stop.
template <HasNetwork K>
void NetworkMcts<K>::Work(const Task<Position>& task, int thread) {
  constexpr Milliseconds kReportInterval(100);
  SearchLimiter& limiter = task.limiter;
  Looker<K>& looker = *lookers_[thread];
  Microseconds next_report = kReportInterval;
  while (!limiter.stopped()) {
    const std::vector<Simulation> batch = Gather(task, looker);
    const Microseconds start = limiter.Age();
    std::vector<Evaluation<Move>> evaluations = looker.EvaluateRequests();
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const auto shared = std::make_shared<const Evaluation<Move>>(std::move(evaluations[index]));
      const std::lock_guard lock(mutex_);
      ++evaluations_;
      cache_.Store(batch[index].key, shared);
      BackUp(batch[index], shared);
    }
    if (limiter.AddNodes(batch.size())) return;
    // A large network takes longer over a batch than the clock has to spare.
    const SearchControl& control = limiter.control();
    if (control.Spent() + (limiter.Age() - start) >= control.budget().limit) return limiter.Stop();
    if (batch.empty() && task.threads > 1) std::this_thread::yield();
    if (thread > 0) continue;
    if (IsEnough(limiter)) return limiter.Stop();
    if (task.on_progress && limiter.Age() >= next_report) {
      task.on_progress(Summarise(task));
      next_report = limiter.Age() + kReportInterval;
    }
  }
}

// Returns the simulations that wait for the network. Those that need none are finished here.
template <HasNetwork K>
auto NetworkMcts<K>::Gather(const Task<Position>& task, Looker<K>& looker)
    -> std::vector<Simulation> {
  constexpr int kMostTries = 32;
  SearchLimiter& limiter = task.limiter;
  std::vector<Simulation> batch;
  for (int tries = 0; tries < kMostTries && std::ssize(batch) < looker.BatchSize() &&
                      limiter.nodes() + batch.size() < limiter.node_limit();
       ++tries) {
    std::unique_lock lock(mutex_);
    std::optional<Simulation> simulation = Descend();
    if (!simulation) break;
    Shared known = simulation->trail.back()->evaluation;
    if (!known) {
      lock.unlock();
      looker.MoveTo(simulation->line);
      std::optional<Evaluation<Move>> ending = looker.Ending();
      simulation->key = looker.CacheKey();
      lock.lock();
      known = ending ? std::make_shared<const Evaluation<Move>>(*std::move(ending))
                     : cache_.Find(simulation->key);
    }
    if (known) {
      BackUp(*simulation, known);
      limiter.AddNodes(1);
    } else {
      lock.unlock();
      looker.Request();
      batch.push_back(*std::move(simulation));
    }
  }
  return batch;
}

// Nothing if it comes to a leaf that is being evaluated.
template <HasNetwork K>
auto NetworkMcts<K>::Descend() -> std::optional<Simulation> {
  Simulation simulation = {{root_.get()}, {}};
  for (Node* node = root_.get(); !node->IsLeaf();) {
    const std::size_t child = Select(*node, node == root_.get());
    if (child == node->children.size()) node->children.push_back(std::make_unique<Node>());
    simulation.line.push_back(node->MoveTo(child));
    node = simulation.trail.emplace_back(node->children[child].get());
    if (!node->evaluation && node->passing > 0) return std::nullopt;
  }
  for (Node* node : simulation.trail) ++node->passing;
  deepest_ = std::max(deepest_, static_cast<int>(simulation.line.size()));
  return simulation;
}

// One of the children, or the likeliest move without one.
template <HasNetwork K>
std::size_t NetworkMcts<K>::Select(const Node& node, bool is_root) const {
  const std::vector<Prior<Move>>& policy = node.evaluation->policy;
  float tried_share = 0;
  for (std::size_t child = 0; child < node.children.size(); ++child)
    tried_share += policy[child].share;
  const NetworkPuct puct(config_.tuning.network, node.own, node.total, tried_share, is_root);
  const Node untried = {};
  std::size_t best = 0;
  float most = -INFINITY;
  for (std::size_t index = 0; index <= node.children.size() && index < policy.size(); ++index) {
    const Node& child = index < node.children.size() ? *node.children[index] : untried;
    if (child.IsWon() && HasHope(node.total, child.total)) continue;
    float utility = child.evaluation ? -child.total.utility : puct.untried_utility();
    if (is_root && child.evaluation && bonuses_[index] != 0)
      utility += utility_->GainOf(bonuses_[index], child.total.outlook.Turned());
    const float value = puct.Of(policy[index].share, utility, child.total.weight, child.passing);
    if (value > most) {
      most = value;
      best = index;
    }
  }
  return best;
}

template <HasNetwork K>
void NetworkMcts<K>::BackUp(const Simulation& simulation, Shared evaluation) {
  Utility utility = simulation.line.size() % 2 == 0 ? *utility_ : utility_->Turned();
  Node& leaf = *simulation.trail.back();
  const float weight =
      utility.WeightOf(evaluation->outlook, evaluation->win_rate_error, evaluation->margin_error);
  leaf.own = {evaluation->outlook, leaf.own.visits + 1, leaf.own.weight + weight,
              leaf.own.weight_squares + weight * weight};
  if (!leaf.evaluation) {
    leaf.evaluation = std::move(evaluation);
    tree_bytes_ += leaf.Bytes();
  }
  for (auto node = simulation.trail.rbegin(); node != simulation.trail.rend(); ++node) {
    --(*node)->passing;
    Update(**node, utility);
    utility = utility.Turned();
  }
  if (tree_bytes_ > most_tree_bytes_) MakeRoom();
}

// A full tree gives up its least visited twigs, and the search goes on.
template <HasNetwork K>
void NetworkMcts<K>::MakeRoom() {
  ++root_->passing;  // So that its children stay.
  for (std::uint64_t visits = 2;
       tree_bytes_ > most_tree_bytes_ * 3 / 4 && visits < root_->total.visits; visits *= 2) {
    tree_bytes_ = Prune(*root_, visits);
  }
  --root_->passing;
}

template <HasNetwork K>
void NetworkMcts<K>::Update(Node& node, const Utility& utility) {
  node.own.utility = utility.Of(node.own.outlook);
  node.own.utility_squared = node.own.utility * node.own.utility;
  visited_.clear();
  for (const auto& child : node.children) {
    if (child->evaluation) visited_.push_back(&child->total);
  }
  node.total = Combine(node.own, visited_);
}

}  // namespace qiyuan
