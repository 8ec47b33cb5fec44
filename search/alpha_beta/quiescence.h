// Past the horizon: only forcing moves and answers to danger, until the evaluation can be trusted.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::Quiesce(Score alpha, Score beta, [[maybe_unused]] int plies) {
  Node node{alpha, beta, 0};
  if (const auto score = Enter<kPv>(node)) return *score;
  if constexpr (!HasForcingMoves<K> && !HasDanger<K> && !HasProbe<K> && !HasLeafProbe<K>) {
    return Evaluate();
  } else {
    if (const auto score = Recall<kPv>(node)) return *score;
    Assess(node);
    if (frame_->in_danger) {
      node.history = HistoryHere();
      Picker picker(knowledge_, state(), node.entry.move, HintsFor(node), false);
      return SearchForcingMoves<kPv>(node, picker, plies);
    }

    node.best = node.estimate;
    if (node.best >= beta) {
      if (!node.entry.found) Remember(node, Bound::kLower);
      return node.best;
    }
    if constexpr (HasLeafProbe<K>) {
      if (plies == 0) {
        if (const auto score = knowledge_.ProbeLeaf(state(), nodes_)) {
          node.best = Delayed(*score, ply_);
          Remember(node, IsWin(node.best) ? Bound::kLower : Bound::kNone);
          return node.best;
        }
      }
    }
    if (plies >= tuning_.quiescence_plies) {
      Remember(node, Bound::kUpper);
      return node.best;
    }
    node.alpha = std::max(alpha, node.best);
    Picker picker(knowledge_, state(), node.entry.move, plies);
    return SearchForcingMoves<kPv>(node, picker, plies);
  }
}

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchForcingMoves(Node& node, Picker& picker, int plies) {
  for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
    ++node.moves_seen;
    const Candidate candidate = Describe(node, move);
    if (!IsLoss(node.best) && IsIdle(node, candidate)) continue;
    Play(candidate);
    const Score score = QuiesceChild<kPv>(node.alpha, node.beta, plies + 1);
    Undo(move);
    if (stopped_) return 0;
    if (Improve<kPv>(node, move, score)) break;
    // One quiet way out of danger is enough to judge by.
    if (!IsLoss(node.best) && !candidate.forcing) picker.SkipQuietMoves();
  }
  if (frame_->in_danger && node.moves_seen == 0) return FinalScore(ResultWithoutMoves(state()));
  const bool cut = node.best >= node.beta;
  if (!cut) node.best = Unproved(node.best, picker.coverage());
  Remember(node, cut ? Bound::kLower : Bound::kUpper);
  return node.best;
}

// Whether a move is too unlikely to lift the score to alpha.
template <Knowledge K>
bool AlphaBetaWorker<K>::IsIdle(const Node& node, const Candidate& candidate) {
  if (!HasExchanges<K> || tuning_.exchange_margin == 0) return false;
  if (frame_->in_danger || candidate.threatens || IsDecisive(node.alpha)) {
    return LosesExchange(candidate.move, 0);
  }
  if constexpr (HasRecaptures<K>) {
    const bool takes_back = !frame_[-1].passed && knowledge_.TakesBack(state(), candidate.move);
    if (takes_back) return LosesExchange(candidate.move, -tuning_.exchange_margin / 2);
  }
  constexpr int kMostMoves = 3;
  const Score shortfall = node.alpha - frame_->evaluation - tuning_.futility_base;
  return node.moves_seen > kMostMoves || LosesExchange(candidate.move, std::max(shortfall, 0));
}

}  // namespace qiyuan
