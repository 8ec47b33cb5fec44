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
      frame_->rows = RowsHere();
      const typename Picker::Hints hints = HintsFor(0);
      Picker picker(knowledge_, state(), history_, node.entry.move, hints, false);
      return SearchForcingMoves<kPv>(node, picker, plies);
    }

    node.best = node.estimate;
    if (node.best >= beta) {
      node.best = Blended(node, 1);
      if (!node.entry.found) StoreInTable(node, Bound::kLower);
      return node.best;
    }
    if constexpr (HasLeafProbe<K>) {
      // A forced answer has not taken the turn away from the side that forced it.
      if (plies == 0 || frame_[-1].in_check) {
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
    Picker picker(knowledge_, state(), history_, node.entry.move, plies);
    return SearchForcingMoves<kPv>(node, picker, plies);
  }
}

template <Knowledge K>
template <bool kPv>
Score AlphaBetaWorker<K>::SearchForcingMoves(Node& node, Picker& picker, int plies) {
  for (Move move = picker.Next(); move != Move{}; move = picker.Next()) {
    ++node.move_count;
    const MoveInfo info = Describe(move);
    if (!IsLoss(node.best) && PruneInQsearch(node, info)) continue;
    Play(info);
    const Score score = QsearchChild<kPv>(node.alpha, node.beta, plies + 1);
    Undo(move);
    if (stopped_) return 0;
    if (UpdateBest<kPv>(node, info, score)) break;
    // One quiet evasion is enough to judge by.
    if (!IsLoss(node.best) && !info.forcing) picker.SkipQuietMoves();
  }
  if (frame_->in_check && node.move_count == 0) return FinalScore(ResultWithoutMoves(state()));
  const bool cut = node.best >= node.beta;
  node.best = cut ? Blended(node, 1) : Unproved(node.best, picker.coverage());
  StoreInTable(node, cut ? Bound::kLower : Bound::kUpper);
  return node.best;
}

// SEE, delta and move count pruning.
template <Knowledge K>
bool AlphaBetaWorker<K>::PruneInQsearch([[maybe_unused]] Node& node,
                                        [[maybe_unused]] const MoveInfo& info) {
  if constexpr (HasSee<K>) {
    if (tuning_.see_margin == 0) return false;
    if (!info.forcing) return true;
    const bool takes_back =
        frame_[-1].played.move != Move{} && knowledge_.IsRecapture(state(), info.move);
    if (!frame_->in_check && !info.gives_check && !takes_back && !IsDecisive(node.alpha)) {
      constexpr int kMostMoves = 2;
      if (node.move_count > kMostMoves) return true;
      const Score hope = frame_->evaluation + tuning_.qsearch_margin;
      if (hope <= node.alpha && FailsSee(info.move, node.alpha - hope + 1)) {
        node.best = std::max(node.best, hope);
        return true;
      }
    }
    return FailsSee(info.move, -tuning_.see_margin / 3);
  }
  return false;
}

}  // namespace qiyuan
