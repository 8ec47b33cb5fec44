#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "search/mcts/network/knowledge.h"

namespace qiyuan {

// A weighted mean of evaluations, for the seat to move.
struct Estimate {
  Outlook outlook = {};
  std::uint64_t visits = 0;
  float weight = 0;
  float weight_squares = 0;
  float utility = 0;
  float utility_squared = 0;
};

// A network's tree is small and its nodes are dear, so unlike MctsNode one of these exists only
// once it is visited, and holds all that the network said.
template <typename Move>
struct NetworkNode {
  std::size_t Bytes() const {
    return sizeof(*this) + (evaluation ? sizeof(*evaluation) + evaluation->ownership.size() +
                                             evaluation->policy.size() * sizeof(Prior<Move>)
                                       : 0);
  }
  Move MoveTo(std::size_t child) const { return evaluation->policy[child].move; }
  // An ending has no moves.
  bool IsLeaf() const { return !evaluation || evaluation->policy.empty(); }
  // The seat to move here has won.
  bool IsWon() const { return evaluation && IsLeaf() && evaluation->outlook.win_rate == 1; }

  std::shared_ptr<const Evaluation<Move>> evaluation;  // Null until it has been given.
  std::vector<std::unique_ptr<NetworkNode>> children;  // For the first moves of its policy.
  Estimate own;
  Estimate total;   // With the children's.
  int passing = 0;  // Simulations that wait below it. Each counts as a loss.
};

// Folds each subtree of up to so many visits into its top node, and returns the bytes that remain.
template <typename Move>
std::size_t Prune(NetworkNode<Move>& node, std::uint64_t visits) {
  if (node.total.visits <= visits && node.passing == 0) {
    node.children.clear();
    node.own = node.total;
  }
  std::size_t bytes = node.Bytes();
  for (const auto& child : node.children) bytes += Prune(*child, visits);
  return bytes;
}

// Recent evaluations, so that a position that is reached again costs nothing.
template <typename Move>
class EvaluationCache {
 public:
  using Shared = std::shared_ptr<const Evaluation<Move>>;

  explicit EvaluationCache(std::size_t bytes) : slots_(1 + bytes / kUsualBytes) {}

  Shared Find(HashKey key) const {
    const Slot& slot = slots_[key % slots_.size()];
    return slot.key == key ? slot.evaluation : nullptr;
  }
  void Store(HashKey key, Shared evaluation) {
    slots_[key % slots_.size()] = {key, std::move(evaluation)};
  }

 private:
  static constexpr std::size_t kUsualBytes = 2048;

  struct Slot {
    HashKey key = 0;
    Shared evaluation;
  };

  std::vector<Slot> slots_;
};

}  // namespace qiyuan
