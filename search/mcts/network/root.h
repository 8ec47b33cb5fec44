// The start of a search with a network: the root's evaluation, and what is kept of the last tree.

#pragma once

#include <algorithm>
#include <cmath>

#include "search/defaults.h"
#include "search/mcts/network/network_mcts.h"

namespace qiyuan {

template <HasNetwork K>
void NetworkMcts<K>::PlantRoot(const Task<Position>& task) {
  const Tuning::Network& tuning = config_.tuning.network;
  const std::unique_ptr<Node> old = Inherit(task);
  Evaluation<Move> evaluation = lookers_.front()->EvaluateRoot(tuning.root_symmetries);
  whole_policy_ = evaluation.policy;
  evaluation.policy = RootPolicy(task);

  // Children come first in a policy, so the moves that have one move up.
  root_ = std::make_unique<Node>();
  for (std::size_t child = 0; old && child < old->children.size(); ++child) {
    const auto next = evaluation.policy.begin() + root_->children.size();
    const auto found =
        std::ranges::find(next, evaluation.policy.end(), old->MoveTo(child), &Prior<Move>::move);
    if (found == evaluation.policy.end()) continue;
    std::rotate(next, found, found + 1);
    root_->children.push_back(std::move(old->children[child]));
  }
  bonuses_.clear();
  for (const Prior<Move>& prior : evaluation.policy)
    bonuses_.push_back(K::RootBonus(task.known, prior.move, evaluation));

  const Outlook& expected = old && old->evaluation ? old->total.outlook : evaluation.outlook;
  utility_.emplace(tuning, K::MarginScale(task.known), expected.margin);
  root_->own = {evaluation.outlook, 1, 1, 1};
  root_->evaluation = std::make_shared<const Evaluation<Move>>(std::move(evaluation));
  Revalue(*root_, *utility_);
  tree_bytes_ = Prune(*root_, 0);
  deepest_ = 0;
  evaluations_ = tuning.root_symmetries;
  last_root_ = task.known;
  by_agreement_ = task.forecast.ends_by_agreement;
}

// The node of the last tree that the latest moves lead to, if there is one.
template <HasNetwork K>
auto NetworkMcts<K>::Inherit(const Task<Position>& task) -> std::unique_ptr<Node> {
  std::unique_ptr<Node> node = std::move(root_);
  if (!node || task.forecast.starts_afresh || task.forecast.ends_by_agreement != by_agreement_)
    return nullptr;
  const auto start = std::ranges::find(task.history.rbegin(), task.history.rend(),
                                       last_root_->Key(), &Position::Key);
  if (start == task.history.rend()) return nullptr;
  for (auto after = start.base(); after != task.history.end() && node; ++after) {
    std::unique_ptr<Node> next;
    for (std::size_t child = 0; child < node->children.size() && !next; ++child) {
      Position tried = after[-1];
      tried.Play(node->MoveTo(child));
      if (tried.Key() == after->Key()) next = std::move(node->children[child]);
    }
    node = std::move(next);
  }
  return node;
}

// For the moves that may be chosen.
template <HasNetwork K>
auto NetworkMcts<K>::RootPolicy(const Task<Position>& task) const -> std::vector<Prior<Move>> {
  std::vector<Move> moves = task.moves;
  if constexpr (HasCandidates<K>) {
    // A network may overlook a move that wins at once.
    K knowledge = config_.knowledge;
    Position position = task.known;
    MoveListOf<K> sure;
    if (task.lines == 1 && !task.forecast.ends_by_agreement &&
        GenerateRootMoves(knowledge, position, task.moves, 1, sure) == Coverage::kComplete) {
      moves.assign(sure.begin(), sure.end());
    }
  }
  std::vector<Prior<Move>> policy;
  float sum = 0;
  for (const auto [move, share] : whole_policy_) {
    if (std::ranges::count(moves, move) == 0) continue;
    policy.push_back({move, std::pow(share + 1e-9F, 1 / config_.tuning.network.root_temperature)});
    sum += policy.back().share;
  }
  for (Prior<Move>& prior : policy) prior.share /= sum;
  return policy;
}

// Each search has its own idea of a good margin.
template <HasNetwork K>
void NetworkMcts<K>::Revalue(Node& node, const Utility& utility) {
  if (!node.evaluation) return;
  for (const auto& child : node.children) Revalue(*child, utility.Turned());
  Update(node, utility);
}

}  // namespace qiyuan
