// Frontier nodes, at depth 1, of a game that asks for them to be searched bare. Most nodes are
// here.

#pragma once

#include "search/alpha_beta/worker.h"

namespace qiyuan {

// The window is null.
template <Knowledge K>
Score AlphaBetaWorker<K>::SearchFrontier(Score alpha, Score beta) {
  static_assert(HasHistory<K> && !HasForcingMoves<K> && !HasChecks<K>);
  Node node{alpha, beta, 1};
  if (const auto score = CheckTerminal<false>(node)) return *score;
  if (tuning_.rfp_depth > 0 && !IsDecisive(beta)) {
    const Score lead = Evaluate() - beta;
    if (std::abs(lead) >= tuning_.rfp_margin) return beta + lead / 2 - (lead < 0);
  }

  MoveListOf<K> moves;
  const Coverage coverage = GenerateCandidates(knowledge_, state(), moves);
  if (moves.empty()) return FinalScore(ResultWithoutMoves(state()));
  const Rows rows = RowsHere();
  const auto index = [&](Move move) { return History<K>::IndexOf(knowledge_, state(), move); };
  std::swap(moves[0], *std::ranges::max_element(
                          moves, {}, [&](Move move) { return rows.Value(index(move)); }));
  for (const Move move : moves) {
    stack_.Play(move);
    Descend();
    const Score score = QsearchChild<false>(alpha, beta, 0);
    Undo(move);
    if (score >= beta) {
      rows.Update(index(move), HistoryBonus(1));
      return score;
    }
    node.best = std::max(node.best, score);
  }
  return Unproved(node.best, coverage);
}

}  // namespace qiyuan
