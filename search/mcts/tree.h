#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "search/memory.h"

namespace qiyuan {

// A value that threads share without ordering. Updates are a load and a store, so two at once may
// lose one; that costs less than locking would (Enzenberger and Müller, 2009).
template <typename T>
class Relaxed {
 public:
  Relaxed(T value = {}) : value_(value) {}
  Relaxed(const Relaxed& other) : value_(other) {}
  Relaxed& operator=(const Relaxed& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    value_.store(other, std::memory_order_relaxed);
    return *this;
  }
  operator T() const { return value_.load(std::memory_order_relaxed); }
  std::atomic<T>& atomic() { return value_; }
  const std::atomic<T>& atomic() const { return value_; }

 private:
  std::atomic<T> value_;
};

struct RunningMean {
  void Add(float value) {
    const std::uint32_t new_count = count + 1;
    count = new_count;
    mean = mean + (value - mean) / static_cast<float>(new_count);
  }

  Relaxed<std::uint32_t> count;
  Relaxed<float> mean;
};

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kNoNode = 0;

// A move and what came of it. Values and proofs are for the seat that chose the move.
//
// In an open game a node's children lie side by side. With secrets the moves differ from sample to
// sample, so children are added one at a time, to a chain.
template <typename Move, bool kChained>
struct MctsNode {
  struct Chain {
    NodeIndex sibling = kNoNode;
    std::uint16_t observation = 0;  // Of the move before: nodes that differ in it are strangers.
  };
  struct Block {
    Relaxed<std::uint16_t> child_count;
    Relaxed<bool> pruned;  // The children are not all the moves that matter.
  };

  // Children are published through this link: read it before anything of theirs.
  NodeIndex FirstChild() const { return first_child.atomic().load(std::memory_order_acquire); }
  bool IsWon() const { return proof > 0; }
  bool IsLost() const { return proof < 0; }

  Move move{};
  Relaxed<std::int8_t> proof = {};     // Plies to the end, this move included; negative if lost.
  Relaxed<std::uint8_t> passing = {};  // Threads below this node now; each counts as a loss.
  float prior = 0;
  RunningMean value = {};
  RunningMean rave = {};
  Relaxed<NodeIndex> first_child = {};
  std::conditional_t<kChained, Chain, Block> links = {};
};

// Nodes in a fixed block of memory. When it is full the tree stops growing and the search goes on.
template <typename Node>
class NodePool {
 public:
  // The first `reserved` nodes are never handed out; index 0 is the root.
  NodePool(std::span<std::byte> memory, int reserved)
      : nodes_(ArrayIn<Node>(memory)), reserved_(reserved), used_(reserved) {
    nodes_ = nodes_.first(std::min<std::size_t>(nodes_.size(), std::size_t{1} << 31));
  }

  Node& operator[](NodeIndex index) const { return nodes_[index]; }
  Node& root() const { return nodes_[0]; }
  std::span<Node> ChildrenOf(const Node& node) const {
    const NodeIndex first = node.FirstChild();
    return nodes_.subspan(first, first == kNoNode ? 0 : std::size_t{node.links.child_count});
  }

  bool HasRoomFor(int count) const { return std::size_t{used_} + count <= nodes_.size(); }
  // kNoNode if there is no room. Thread-safe.
  NodeIndex Allocate(int count) {
    if (!HasRoomFor(count)) return kNoNode;
    const NodeIndex first = used_.atomic().fetch_add(count, std::memory_order_relaxed);
    return std::size_t{first} + count <= nodes_.size() ? first : kNoNode;
  }
  int Permille() const {
    return static_cast<int>(std::min<std::size_t>(1000, std::size_t{used_} * 1000 / nodes_.size()));
  }

  void Clear() { used_ = reserved_; }

  // Frees all that is not below the root's children. Children always lie above their parent, so
  // blocks taken in order of position can slide down without overwriting one that is still needed.
  void Compact() {
    using Family = std::pair<NodeIndex, Node*>;
    std::priority_queue<Family, std::vector<Family>, std::greater<>> waiting;
    const auto enqueue_families_of = [&](const Node& parent) {
      for (Node& child : ChildrenOf(parent)) {
        if (child.FirstChild() != kNoNode) waiting.emplace(child.FirstChild(), &child);
      }
    };
    Clear();
    for (enqueue_families_of(root()); !waiting.empty();) {
      Node& parent = *waiting.top().second;
      waiting.pop();
      const std::span<Node> children = ChildrenOf(parent);
      const NodeIndex place = Allocate(static_cast<int>(children.size()));
      if (place != parent.FirstChild()) std::copy(children.begin(), children.end(), &nodes_[place]);
      parent.first_child = place;
      enqueue_families_of(parent);
    }
  }

 private:
  std::span<Node> nodes_;
  const NodeIndex reserved_;
  Relaxed<NodeIndex> used_;
};

}  // namespace qiyuan
