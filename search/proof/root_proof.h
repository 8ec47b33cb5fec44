// Proofs in ordinary play: each of these wraps a search, and answers in its place if it can prove
// something.

#pragma once

#include <functional>

#include "search/proof/solver.h"

namespace qiyuan {

template <typename P>
using SearchFunction = std::function<SearchResult<typename P::Move>(const Task<P>&)>;

// The same task on a part of its time and nodes. Its nodes are charged to the whole.
template <typename P>
auto WithShare(const Task<P>& task, double share, std::uint64_t most_nodes, const auto& work) {
  const auto part =
      static_cast<std::uint64_t>(share * static_cast<double>(task.limiter.node_limit()));
  SearchLimiter limiter(task.limiter.control(), std::min(part + 1, most_nodes), share);
  auto result = work(Task<P>{task.known, task.path, task.moves, limiter, task.depth, task.lines,
                             task.threads, task.seed, task.on_progress});
  task.limiter.AddNodes(limiter.nodes());
  return result;
}

// The prover's table lasts from move to move, so a win once found only gets shorter.
template <Knowledge K, typename P = PositionOf<K>>
SearchResult<MoveOf<K>> SearchOrProveByThreats(const Task<P>& task, ProverTeam<K>& prover,
                                               const SearchFunction<P>& search) {
  constexpr double kProvingShare = 0.04;
  constexpr double kCheckingShare = 0.15;
  // Analysis should not keep its first line waiting.
  const std::uint64_t most_nodes = task.limiter.OnTheClock() ? 2'000'000 : 200'000;
  using Found = std::optional<Line<MoveOf<K>>>;
  const Found proof = WithShare(task, kProvingShare, most_nodes, [&](const Task<P>& part) -> Found {
    for (int level = 0; level < K::kThreatLevels && !part.limiter.stopped(); ++level) {
      const ProofGoal goal{task.known.ToMove(), level};
      const ProofNumbers numbers =
          prover.Prove(task.known, task.path, goal, part.limiter, most_nodes);
      if (!numbers.IsProved()) continue;
      Line<MoveOf<K>> line{.moves = {prover.ChosenMove()}, .win_rate = 1};
      line.score = WinIn(std::min<int>(numbers.plies, kMaxWinDistance));
      CompleteLine(prover, task.known, task.path, goal, part.limiter, most_nodes, line.moves);
      return line;
    }
    return std::nullopt;
  });
  if (!proof) return search(task);

  // Proof numbers find a win, but seldom the shortest.
  SearchResult<MoveOf<K>> result = WithShare(task, kCheckingShare, most_nodes, search);
  if (result.lines.front().score < proof->score) result.lines = {*proof};
  if (task.on_progress) task.on_progress(result);
  return result;
}

template <Knowledge K, typename P = PositionOf<K>>
SearchResult<MoveOf<K>> SearchOrSolveExactly(const Task<P>& task, K& knowledge,
                                             std::span<std::byte> memory,
                                             const SearchFunction<P>& search) {
  constexpr double kFallBackShare = 0.1;
  constexpr double kLongestAnalysis = 60;
  SearchLimiter& limiter = task.limiter;
  const double seconds = std::min(
      std::chrono::duration<double>(limiter.control().budget().target).count(), kLongestAnalysis);
  const double nodes = K::SolvingNodes(task.known);
  if (nodes >
      std::min(seconds * K::kSolverNodesPerSecond, static_cast<double>(limiter.node_limit()))) {
    return search(task);
  }

  const auto fall_back_nodes = static_cast<std::uint64_t>(nodes / 200) + 1;
  SearchResult<MoveOf<K>> result = WithShare(task, kFallBackShare, fall_back_nodes, search);
  const auto exact = knowledge.SolveExactly(
      task.known, memory, task.threads, [&](std::uint64_t more) { return limiter.AddNodes(more); });
  if (!exact) return result;
  const float win_rate = exact->margin == 0 ? 0.5F : exact->margin > 0 ? 1 : 0;
  result.lines = {
      {.moves = exact->line, .score = exact->margin * K::kScorePerPoint, .win_rate = win_rate}};
  result.depth = result.selective_depth = static_cast<int>(exact->line.size());
  result.solved = true;
  if (task.on_progress) task.on_progress(result);
  return result;
}

}  // namespace qiyuan
