// Expectimax: a chance move is worth the mean of what it may bring.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// As SearchMove. `depth` is that of the positions after the move.
template <Knowledge K>
Score AlphaBetaWorker<K>::SearchChanceMove(const Node& node, const MoveInfo& info, int depth,
                                           int reduction) {
  typename K::Draws draws;
  knowledge_.ListDraws(state(), info.move, draws);
  if (draws.size() > 1) depth -= K::kChanceReduction;
  if (node.move_count > 1 && depth > 0 && reduction > 0) {
    const Score score = Expectation(node, info, draws, depth - reduction);
    if (score <= node.alpha) return score;
  }
  return Expectation(node, info, draws, depth);
}

// With Star1 (Ballard, 1983): each draw gets the window outside which it would settle the matter,
// whatever the later ones bring. That takes a bound on scores, so a mean proves no result.
template <Knowledge K>
Score AlphaBetaWorker<K>::Expectation(const Node& node, const MoveInfo& info, const auto& draws,
                                      int depth) {
  const double bound = draws.size() > 1 ? ChanceBound<K>() : kInfinity;
  int total = 0;
  for (const auto& draw : draws) total += draw.weight;
  double sum = 0;
  double open = bound * total;  // The most that the later draws can add, or take.
  for (const auto& draw : draws) {
    open -= bound * draw.weight;
    const double low = std::floor((node.alpha * total - sum - open) / draw.weight);
    const double high = std::ceil((node.beta * total - sum + open) / draw.weight);
    const auto alpha = static_cast<Score>(std::clamp(low, -bound, bound - 1));
    const auto beta = static_cast<Score>(std::clamp(high, 1 - bound, bound));
    Play(info, draw);
    const Score found = beta - alpha > 1 ? SearchChild<true>(alpha, beta, depth, false)
                                         : SearchChild<false>(alpha, beta, depth, !node.cut_node);
    Undo(info.move);
    const double score = std::clamp<double>(found, -bound, bound);
    sum += score * draw.weight;
    if (stopped_ || score <= low || score >= high) {
      sum += score <= low ? open : -open;
      break;
    }
  }
  lines_[ply_ + 1].Clear();  // What follows depends on the draw.
  return static_cast<Score>(sum / total);
}

}  // namespace qiyuan
