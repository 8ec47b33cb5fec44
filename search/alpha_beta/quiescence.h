// Quiescence search: only forcing moves and check evasions, until the evaluation can be trusted.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::Qsearch(Score alpha, Score beta, [[maybe_unused]] int plies) {
  Node node{alpha, beta, 0};
  if (const auto score = CheckTerminal<kPv>(node)) return *score;
  if constexpr (!HasForcingMoves<K> && !HasChecks<K> && !HasProbe<K> && !HasLeafProbe<K>) {
    return Evaluate();
  } else {
    if (const auto score = ProbeTable<kPv>(node)) return *score;
    StaticEvaluation(node);
    if (frame_->in_check) {
      node.history = HistoryHere();
      Picker picker(knowledge_, state(), node.entry.move, HintsFor(node), false);
      return SearchForcingMoves<kPv>(node, picker, plies);
    }

    node.best = node.estimate;
    if (node.best >= beta) {
      if (!node.entry.found) StoreInTable(node, Bound::kLower);
      return node.best;
    }
    if constexpr (HasLeafProbe<K>) {
      if (plies == 0) {
        if (const auto score = knowledge_.ProbeLeaf(state(), nodes_)) {
          node.best = Delayed(*score, ply_);
          StoreInTable(node, IsWin(node.best) ? Bound::kLower : Bound::kNone);
          return node.best;
        }
      }
    }
    if (plies >= tuning_.qsearch_plies) {
      StoreInTable(node, Bound::kUpper);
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
    ++node.move_count;
    const MoveInfo info = Describe(node, move);
    if (!IsLoss(node.best) && PruneInQsearch(node, info)) continue;
    Play(info);
    const Score score = QsearchChild<kPv>(node.alpha, node.beta, plies + 1);
    Undo(move);
    if (stopped_) return 0;
    if (UpdateBest<kPv>(node, move, score)) break;
    // One quiet evasion is enough to judge by.
    if (!IsLoss(node.best) && !info.forcing) picker.SkipQuietMoves();
  }
  if (frame_->in_check && node.move_count == 0) return FinalScore(ResultWithoutMoves(state()));
  const bool cut = node.best >= node.beta;
  if (!cut) node.best = Unproved(node.best, picker.coverage());
  StoreInTable(node, cut ? Bound::kLower : Bound::kUpper);
  return node.best;
}

// SEE, delta and move count pruning.
template <Knowledge K>
bool AlphaBetaWorker<K>::PruneInQsearch(const Node& node, const MoveInfo& info) {
  if (!HasSee<K> || tuning_.see_margin == 0) return false;
  if (frame_->in_check || info.gives_check || IsDecisive(node.alpha)) {
    return FailsSee(info.move, 0);
  }
  if constexpr (HasSee<K>) {
    const bool takes_back = !frame_[-1].null_move && knowledge_.IsRecapture(state(), info.move);
    if (takes_back) return FailsSee(info.move, -tuning_.see_margin / 2);
  }
  constexpr int kMostMoves = 3;
  const Score shortfall = node.alpha - frame_->evaluation - tuning_.futility_base;
  return node.move_count > kMostMoves || FailsSee(info.move, std::max(shortfall, 0));
}

}  // namespace qiyuan
