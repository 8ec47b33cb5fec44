// How a node gets its children and picks one: all at once in an open game, and one at a time,
// among those that the sample allows, in a game with secrets.

#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "search/mcts/policy.h"

namespace qiyuan {

// Makes `moves` the children of `parent`, at `first`: the likeliest first, if the node is to widen.
// If another thread was quicker, its children stay.
template <Knowledge K>
void AddChildren(const Tuning::Mcts& tuning, NodePool<NodeOf<K>>& pool, NodeOf<K>& parent,
                 NodeIndex first, const MoveListOf<K>& moves, const Priors<K>& priors,
                 Coverage coverage) {
  // The bits of a positive number rank as the number does, and the index breaks ties.
  std::array<std::uint64_t, MoveListOf<K>::kCapacity> ranks;
  for (int index = 0; index < moves.size(); ++index) {
    ranks[index] = std::uint64_t{~std::bit_cast<std::uint32_t>(priors[index])} << 32 | index;
  }
  if (tuning.widening > 0) std::sort(ranks.begin(), ranks.begin() + moves.size());
  for (int place = 0; place < moves.size(); ++place) {
    const auto index = static_cast<std::uint32_t>(ranks[place]);
    pool[first + place] = {.move = moves[index], .prior = priors[index]};
  }
  parent.links.child_count = static_cast<std::uint16_t>(moves.size());
  parent.links.pruned = coverage == Coverage::kPruned;
  NodeIndex none = kNoNode;
  parent.first_child.atomic().compare_exchange_strong(none, first, std::memory_order_acq_rel);
}

// The mean of the children's values, which is the value for the seat that chooses among them.
template <typename Children>
float ValueForMover(const Children& children) {
  float sum = 0;
  float visits = 0;
  for (const auto& child : children) {
    const auto count = static_cast<float>(child.value.count);
    sum += count * child.value.mean;
    visits += count;
  }
  return visits > 0 ? sum / visits : 0.5F;
}

// A proved win at once; a proved loss only if nothing else is left.
template <Knowledge K>
NodeOf<K>& SelectChild(std::span<NodeOf<K>> children, const Puct<K>& puct) {
  NodeOf<K>* best = children.data();
  float most = -std::numeric_limits<float>::infinity();
  for (NodeOf<K>& child : children) {
    constexpr float kLossPenalty = 1000;
    const std::int8_t proof = child.proof;
    if (proof > 0) return child;
    const float own = puct.Of(child, child.prior) - (proof < 0 ? kLossPenalty : 0);
    if (own > most) {
      most = own;
      best = &child;
    }
  }
  return *best;
}

// Progressive widening (Coulom, 2007).
inline std::size_t OpenChildren(const Tuning::Mcts& tuning, std::uint32_t visits,
                                std::size_t children) {
  if (tuning.widening == 0) return children;
  const float open = 1 + tuning.widening * std::cbrt(static_cast<float>(visits));
  return std::min(children, static_cast<std::size_t>(open));
}

// Information-set MCTS (Cowling, Powley and Whitehouse, 2012): only the children that this sample
// allows compete, and only their visits count. Null if the chosen one is new and the pool is full.
template <Knowledge K>
NodeOf<K>* SelectSampledChild(const Tuning::Mcts& tuning, NodePool<NodeOf<K>>& pool,
                              NodeOf<K>& parent, std::uint16_t observation,
                              const MoveListOf<K>& moves, const Priors<K>& priors) {
  std::array<NodeOf<K>*, MoveListOf<K>::kCapacity> children;
  std::fill_n(children.begin(), moves.size(), nullptr);
  std::uint32_t visits = 0;
  float sum = 0;
  NodeIndex head = parent.FirstChild();
  for (NodeIndex index = head; index != kNoNode; index = pool[index].links.sibling) {
    NodeOf<K>& child = pool[index];
    if (child.links.observation != observation) continue;
    const auto found = std::find(moves.begin(), moves.end(), child.move);
    if (found == moves.end()) continue;
    children[found - moves.begin()] = &child;
    visits += child.value.count;
    sum += static_cast<float>(child.value.count) * child.value.mean;
  }

  const Puct<K> puct(tuning, visits > 0 ? sum / static_cast<float>(visits) : 0.5F, visits,
                     moves.size());
  int best = 0;
  float most = -std::numeric_limits<float>::infinity();
  for (int index = 0; index < moves.size(); ++index) {
    const float own =
        children[index] ? puct.Of(*children[index], priors[index]) : puct.OfUntried(priors[index]);
    if (own > most) {
      most = own;
      best = index;
    }
  }
  if (children[best]) return children[best];

  const NodeIndex added = pool.Allocate(1);
  if (added == kNoNode) return nullptr;
  pool[added] = {.move = moves[best], .prior = priors[best], .links = {head, observation}};
  // If another thread got in first, this node serves for one simulation and is forgotten.
  parent.first_child.atomic().compare_exchange_strong(head, added, std::memory_order_acq_rel);
  return &pool[added];
}

}  // namespace qiyuan
