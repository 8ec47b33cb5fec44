// What a network's tree says: the order of the root's moves, their lines, and ownership.

#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "search/mcts/network/utility.h"
#include "search/task.h"

namespace qiyuan {

template <typename Move>
class TreeSummary {
 public:
  using Node = NetworkNode<Move>;

  // `bonuses` are in points, for the root's moves.
  TreeSummary(const Tuning& tuning, const Utility& utility, const Node& root,
              std::span<const float> bonuses)
      : tuning_(tuning), utility_(utility), root_(root), bonuses_(bonuses) {}

  // The visited children, by weight. But the first is the one with the best lower confidence bound
  // among those with a fair part of the most weight.
  std::vector<std::size_t> Ranked(const Node& node) const {
    constexpr float kFairPart = 0.15F;
    std::vector<std::size_t> ranks(node.children.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    const auto weight = [&](std::size_t child) { return node.children[child]->total.weight; };
    std::erase_if(ranks, [&](std::size_t child) { return weight(child) == 0; });
    std::ranges::stable_sort(ranks, std::greater(), weight);
    const auto surest = std::ranges::max_element(ranks, {}, [&](std::size_t child) {
      const Estimate& estimate = node.children[child]->total;
      if (estimate.weight < kFairPart * weight(ranks.front())) return -INFINITY;
      const float bonus = &node == &root_ ? bonuses_[child] : 0;
      return utility_.GainOf(bonus, estimate.outlook.Turned()) - estimate.utility - Doubt(estimate);
    });
    if (surest != ranks.end()) std::rotate(ranks.begin(), surest, surest + 1);
    return ranks;
  }

  SearchResult<Move> Result(int lines, OwnershipDetail detail) const {
    SearchResult<Move> result;
    std::vector<std::size_t> ranks = Ranked(root_);
    if (ranks.empty()) ranks.push_back(0);
    ranks.resize(std::min<std::size_t>(lines, ranks.size()));
    for (const std::size_t child : ranks)
      result.lines.push_back(LineFrom(child, detail == OwnershipDetail::kOfEachMove));
    result.depth = static_cast<int>(result.lines.front().moves.size());
    result.forecast = ForecastOf(root_, /*is_turned=*/false, detail != OwnershipDetail::kNone);
    return result;
  }

 private:
  float Doubt(const Estimate& estimate) const {
    return DoubtOf(tuning_.network, estimate, utility_.Radius());
  }

  Line<Move> LineFrom(std::size_t first, bool with_ownership) const {
    const bool is_visited = first < root_.children.size() && root_.children[first]->evaluation;
    const Node* node = is_visited ? root_.children[first].get() : &root_;
    Forecast forecast = ForecastOf(*node, is_visited, with_ownership);
    if (!is_visited) forecast.visits = 0;
    Line<Move> line = {.moves = {root_.MoveTo(first)},
                       .score = ScoreOfWinRate(forecast.outlook.win_rate, tuning_.win_scale),
                       .win_rate = forecast.outlook.win_rate,
                       .visits = forecast.visits,
                       .prior = root_.evaluation->policy[first].share};
    forecast.line_visits = {forecast.visits};
    for (std::vector<std::size_t> ranks; is_visited && !(ranks = Ranked(*node)).empty();) {
      line.moves.push_back(node->MoveTo(ranks.front()));
      node = node->children[ranks.front()].get();
      forecast.line_visits.push_back(node->total.visits);
    }
    line.forecast = std::move(forecast);
    return line;
  }

  Forecast ForecastOf(const Node& node, bool is_turned, bool with_ownership) const {
    const Estimate& total = node.total;
    Forecast forecast = {is_turned ? total.outlook.Turned() : total.outlook, total.visits,
                         is_turned ? -total.utility : total.utility, Doubt(total), total.weight};
    if (!with_ownership) return forecast;
    forecast.ownership.resize(node.evaluation->ownership.size());
    forecast.ownership_stdev.resize(node.evaluation->ownership.size());
    AddOwnership(node, 1, is_turned ? -1 : 1, forecast);
    for (std::size_t cell = 0; cell < forecast.ownership.size(); ++cell) {
      const float mean = forecast.ownership[cell] =
          std::clamp(forecast.ownership[cell], -1.0F, 1.0F);
      float& spread = forecast.ownership_stdev[cell];
      spread = std::sqrt(std::max(0.0F, spread - mean * mean));
    }
    return forecast;
  }

  // Sums the ownership and its square. A node stands in for those of its children that count for
  // little.
  static void AddOwnership(const Node& node, float share, int sign, Forecast& sums) {
    constexpr float kLeastShare = 0.005F;
    float own_share = share;
    for (const auto& child : node.children) {
      const float child_share = share * child->total.weight / node.total.weight;
      if (child_share < kLeastShare) continue;
      AddOwnership(*child, child_share, -sign, sums);
      own_share -= child_share;
    }
    for (std::size_t cell = 0; cell < sums.ownership.size(); ++cell) {
      const float owned = sign * node.evaluation->ownership[cell] / Evaluation<Move>::kOwned;
      sums.ownership[cell] += own_share * owned;
      sums.ownership_stdev[cell] += own_share * owned * owned;
    }
  }

  const Tuning& tuning_;
  const Utility& utility_;
  const Node& root_;
  std::span<const float> bonuses_;
};

}  // namespace qiyuan
