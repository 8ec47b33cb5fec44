#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "search/mcts/knowledge.h"
#include "search/mcts/simulator.h"
#include "search/task.h"
#include "search/threads.h"

namespace qiyuan {

// Monte Carlo tree search, with all threads in one tree. In open games the part of the tree that
// is still ahead is kept for the next search. A node, as limits count them, is one simulation.
template <Knowledge K>
class Mcts {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  // Both outlive this.
  Mcts(std::span<std::byte> memory, const SearchConfig<K>& config)
      : config_(config), pool_(memory, 1 + MoveListOf<K>::kCapacity) {}

  void CreateWorkers(int threads) {
    while (static_cast<int>(simulators_.size()) < threads) {
      simulators_.push_back(std::make_unique<Simulator<K>>(pool_, config_));
    }
  }

  SearchResult<Move> Search(const Task<Position>& task) {
    CreateWorkers(task.threads);
    PlantRoot(task);
    if constexpr (HasBatches<K>) {
      SimulateInBatches(task);
    } else {
      RunOnThreads(task.threads, [&](int thread) {
        Simulator<K>& simulator = *simulators_[thread];
        simulator.Start(task, root_moves_, thread);
        if (thread == 0) return Lead(task, simulator);
        do {
          simulator.Simulate();
        } while (!task.limiter.AddNodes(1));
      });
    }
    return Summarise(task);
  }

 private:
  using Node = NodeOf<K>;
  static constexpr bool kSecrets = HasSecrets<Position>;

  void PlantRoot(const Task<Position>& task) {
    K& knowledge = simulators_.front()->knowledge();
    PrepareSearch(knowledge, task.known);
    Rng rng(task.seed);
    StateOf<K> state = MakeState(knowledge, Determinize<Position>(task.known, rng));
    root_moves_.Clear();
    coverage_ = GenerateRootMoves(knowledge, state, task.moves, 1, root_moves_);
    if constexpr (kSecrets) {
      pool_.Clear();
      pool_.root() = {};
    } else {
      const std::vector<Node> inherited = Inherit(task.known);
      Priors<K> priors;
      ComputePriors(knowledge, state, root_moves_, priors);
      pool_.root() = {};
      AddChildren<K>(config_.tuning.mcts, pool_, pool_.root(), 1, root_moves_, priors, coverage_);
      Graft(inherited);
      pool_.Compact();
      last_root_ = task.known;
    }
  }

  // The children that the last search grew for this position, if it reached it.
  std::vector<Node> Inherit(const Position& position) const {
    const Node* node =
        last_root_ ? Find(pool_.root(), *last_root_, position, position.Seats()) : nullptr;
    if (node == nullptr) return {};
    const std::span<Node> children = pool_.ChildrenOf(*node);
    return {children.begin(), children.end()};
  }

  const Node* Find(const Node& node, const Position& here, const Position& goal, int plies) const {
    if (here.Key() == goal.Key() && here.ToMove() == goal.ToMove()) return &node;
    if (plies == 0) return nullptr;
    for (const Node& child : pool_.ChildrenOf(node)) {
      if (child.FirstChild() == kNoNode) continue;
      Position next = here;
      next.Play(child.move);
      if (const Node* found = Find(child, next, goal, plies - 1)) return found;
    }
    return nullptr;
  }

  void Graft(const std::vector<Node>& inherited) {
    Node& root = pool_.root();
    for (Node& child : pool_.ChildrenOf(root)) {
      const auto old = std::find_if(inherited.begin(), inherited.end(),
                                    [&](const Node& node) { return node.move == child.move; });
      if (old == inherited.end()) continue;
      child = *old;
      root.value.count = root.value.count + child.value.count;
    }
  }

  // The first thread also reports, and decides when to stop.
  void Lead(const Task<Position>& task, Simulator<K>& simulator) {
    constexpr Milliseconds kReportInterval(100);
    constexpr int kSimulationsBetweenReviews = 16;
    Microseconds next_report = kReportInterval;
    for (std::uint64_t count = 1;; ++count) {
      simulator.Simulate();
      if (task.limiter.AddNodes(1)) return;
      if (count % kSimulationsBetweenReviews != 0) continue;
      if (IsEnough(task)) return task.limiter.Stop();
      if (task.on_progress && task.limiter.Age() >= next_report) {
        task.on_progress(Summarise(task));
        next_report = task.limiter.Age() + kReportInterval;
      }
    }
  }

  // Those that still wait at the end leave their virtual losses, so the tree is not kept.
  void SimulateInBatches(const Task<Position>& task) {
    last_root_.reset();
    for (int index = 0; index < task.threads; ++index)
      simulators_[index]->Start(task, root_moves_, index);
    while (true) {
      for (int index = 0; index < task.threads; ++index) {
        while (simulators_[index]->Simulate()) {
          if (task.limiter.AddNodes(1)) return;
        }
      }
      simulators_.front()->knowledge().EvaluateRequests();
    }
  }

  bool IsEnough(const Task<Position>& task) const {
    const SearchLimiter& limiter = task.limiter;
    if (root_moves_.size() == 1 && limiter.OnTheClock()) return true;
    const Node* best = nullptr;
    const Node* second = nullptr;
    ForEachChild(pool_.root(), [&](const Node& child) {
      if (best == nullptr || IsBetter(child, *best)) {
        second = std::exchange(best, &child);
      } else if (second == nullptr || IsBetter(child, *second)) {
        second = &child;
      }
    });
    if (best == nullptr) return false;
    // Another thread may have refuted it only since it was picked.
    if (best->proof != 0) return RankedChildren(pool_.root()).front().proof != 0;

    if (second == nullptr) return limiter.TargetUsed() >= 1;
    return limiter.HasDecided(static_cast<double>(best->value.count) - second->value.count,
                              second->value.mean > best->value.mean);
  }

  // Quick wins, then the most tried, then slow losses.
  static bool IsBetter(const Node& one, const Node& other) {
    const auto rank = [](const Node& node) {
      return std::tuple(node.IsWon() - node.IsLost(), -node.proof, std::uint32_t{node.value.count},
                        float{node.value.mean}, node.prior);
    };
    return rank(one) > rank(other);
  }

  void ForEachChild(const Node& parent, const auto& visit) const {
    if constexpr (kSecrets) {
      for (NodeIndex at = parent.FirstChild(); at != kNoNode; at = pool_[at].links.sibling) {
        visit(pool_[at]);
      }
    } else {
      for (const Node& child : pool_.ChildrenOf(parent)) visit(child);
    }
  }

  // Copies, since other threads may change the nodes while they are being sorted.
  std::vector<Node> RankedChildren(const Node& parent) const {
    std::vector<Node> children;
    ForEachChild(parent, [&](const Node& child) { children.push_back(child); });
    std::stable_sort(children.begin(), children.end(), IsBetter);
    return children;
  }

  SearchResult<Move> Summarise(const Task<Position>& task) const {
    SearchResult<Move> result;
    for (const Node& child : RankedChildren(pool_.root())) {
      const int count = static_cast<int>(result.lines.size());
      if (count == task.lines || (count > 0 && child.value.count == 0)) break;
      result.lines.push_back(LineFrom(child));
    }
    result.depth = static_cast<int>(result.lines.front().moves.size());
    result.selective_depth = simulators_.front()->deepest();
    result.hash_permille = pool_.Permille();
    return result;
  }

  Line<Move> LineFrom(const Node& start) const {
    float value = start.value.mean;
    if constexpr (HasRealRewards<K>) {
      value = simulators_.front()->RealValue(start.move).value_or(value);
    }
    Line<Move> line{.moves = {start.move},
                    .score = ScoreOfWinRate(value, K::kTuning.win_scale),
                    .win_rate = value,
                    .visits = start.value.count,
                    .prior = start.prior};
    if (start.proof != 0) {
      line.score = start.IsWon() ? WinIn(start.proof) : Unproved(LossIn(-start.proof), coverage_);
      line.win_rate = start.IsWon() ? 1 : 0;
    }
    // With secrets, what follows holds only in some samples.
    if constexpr (!kSecrets) {
      for (const Node* node = &start; node->FirstChild() != kNoNode;) {
        const std::span<Node> children = pool_.ChildrenOf(*node);
        node = &*std::min_element(children.begin(), children.end(), IsBetter);
        if (node->value.count == 0) break;
        line.moves.push_back(node->move);
      }
    }
    return line;
  }

  const SearchConfig<K>& config_;
  NodePool<Node> pool_;
  std::vector<std::unique_ptr<Simulator<K>>> simulators_;
  MoveListOf<K> root_moves_;
  Coverage coverage_ = Coverage::kComplete;
  std::optional<Position> last_root_;
};

}  // namespace qiyuan
