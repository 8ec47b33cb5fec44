// Proofs in ordinary play: each of these wraps a search, and answers in its place if it can prove
// something.

#pragma once

#include <functional>

#include "search/proof/solver.h"

namespace qiyuan {

template <typename P>
using SearchFunction = std::function<Findings<typename P::Move>(const Task<P>&)>;

// The same task on a part of its time and nodes. Its nodes are charged to the whole.
template <typename P>
auto WithShare(const Task<P>& task, double share, std::uint64_t most_nodes, const auto& work) {
  const auto part =
      static_cast<std::uint64_t>(share * static_cast<double>(task.governor.node_limit()));
  Governor governor(task.governor.control(), std::min(part + 1, most_nodes), share);
  auto result = work(Task<P>{task.known, task.path, task.moves, governor, task.depth, task.lines,
                             task.threads, task.seed, task.on_progress});
  task.governor.Charge(governor.nodes());
  return result;
}

// The prover's table lasts from move to move, so a win once found only gets shorter.
template <Knowledge K, typename P = PositionOf<K>>
Findings<MoveOf<K>> SearchOrProveByThreats(const Task<P>& task, Prover<K>& prover,
                                           const SearchFunction<P>& search) {
  constexpr double kProvingShare = 0.04;
  constexpr double kCheckingShare = 0.15;
  // Analysis should not keep its first line waiting.
  const std::uint64_t most_nodes = task.governor.OnTheClock() ? 2'000'000 : 200'000;
  using Found = std::optional<Line<MoveOf<K>>>;
  const Found proof = WithShare(task, kProvingShare, most_nodes, [&](const Task<P>& part) -> Found {
    for (int level = 0; level < K::kThreatLevels; ++level) {
      const ProofGoal goal{task.known.ToMove(), level};
      const ProofNumbers numbers =
          prover.Prove(task.known, task.path, goal, part.governor, most_nodes);
      if (!numbers.IsProved()) continue;
      Line<MoveOf<K>> line{.moves = {prover.ChosenMove()}, .win_rate = 1};
      line.score = WinIn(std::min<int>(numbers.ply, kMaxWinDistance));
      CompleteLine(prover, task.known, task.path, goal, part.governor, line.moves);
      return line;
    }
    return std::nullopt;
  });
  if (!proof) return search(task);

  // Proof numbers find a win, but seldom the shortest.
  Findings<MoveOf<K>> findings = WithShare(task, kCheckingShare, most_nodes, search);
  if (findings.lines.front().score < proof->score) findings.lines = {*proof};
  if (task.on_progress) task.on_progress(findings);
  return findings;
}

template <Knowledge K, typename P = PositionOf<K>>
Findings<MoveOf<K>> SearchOrSolveExactly(const Task<P>& task, K& knowledge,
                                         std::span<std::byte> memory,
                                         const SearchFunction<P>& search) {
  constexpr double kFallBackShare = 0.1;
  constexpr double kLongestAnalysis = 60;
  Governor& governor = task.governor;
  const double seconds = std::min(
      std::chrono::duration<double>(governor.control().budget().target).count(), kLongestAnalysis);
  const double nodes = K::SolvingNodes(task.known);
  if (nodes >
      std::min(seconds * K::kSolverNodesPerSecond, static_cast<double>(governor.node_limit()))) {
    return search(task);
  }

  const auto fall_back_nodes = static_cast<std::uint64_t>(nodes / 200) + 1;
  Findings<MoveOf<K>> findings = WithShare(task, kFallBackShare, fall_back_nodes, search);
  const auto exact = knowledge.SolveExactly(
      task.known, memory, task.threads, [&](std::uint64_t more) { return governor.Charge(more); });
  if (!exact) return findings;
  const float win_rate = exact->margin == 0 ? 0.5F : exact->margin > 0 ? 1 : 0;
  findings.lines = {
      {.moves = exact->line, .score = exact->margin * K::kScorePerPoint, .win_rate = win_rate}};
  findings.depth = findings.selective_depth = static_cast<int>(exact->line.size());
  findings.solved = true;
  if (task.on_progress) task.on_progress(findings);
  return findings;
}

}  // namespace qiyuan
