// What outcomes are worth, and how estimates add up. The formulas follow KataGo's (Wu, 2019, and
// its notes on later methods).

#pragma once

#include <span>

#include "search/mcts/network/tree.h"
#include "search/tuning.h"

namespace qiyuan {

// The win, from -1 to 1, and a little for the margin: some for the margin itself, and more for
// bettering the one that is expected at the root. That keeps play purposeful in a decided game.
class Utility {
 public:
  // `scale` is a margin that counts as large.
  Utility(const Tuning::Network& tuning, float scale, float root_margin);

  // For the other side.
  Utility Turned() const;
  float Of(const Outlook& outlook) const;
  // No utility is further from 0.
  float Radius() const;
  // What so many more points would add.
  float GainOf(float points, const Outlook& outlook) const;
  // An evaluation counts for more the smaller its network expects the error to be.
  float WeightOf(const Outlook& outlook, float win_rate_error, float margin_error) const;

 private:
  float OfMargin(float margin, float stdev) const;

  const Tuning::Network* tuning_;
  float scale_;
  float centre_;
};

// A node's estimate from its own and its children's, which are for the other side. Children that
// look worse than the rest count for less than their visits, which were only to explore them.
Estimate Combine(const Estimate& own, std::span<const Estimate* const> children);

// Whether a node has a chance of winning apart from a child that ends the game as a loss. Until it
// has none, that child is left alone: its margin may be narrow enough to outweigh the chance.
bool HasHope(const Estimate& total, const Estimate& lost);

// PUCT, for the children of one node.
class NetworkPuct {
 public:
  // `tried_share` is the policy of the moves that have children.
  NetworkPuct(const Tuning::Network& tuning, const Estimate& own, const Estimate& total,
              float tried_share, bool is_root);

  // `utility` is the child's for the seat that chooses.
  float Of(float prior, float utility, float weight, int passing) const;
  float untried_utility() const { return untried_utility_; }

 private:
  float exploration_;
  float untried_utility_;
};

// How far below its utility an estimate's lower confidence bound lies.
float DoubtOf(const Tuning::Network& tuning, const Estimate& estimate, float radius);

}  // namespace qiyuan
