#pragma once

#include <deque>
#include <vector>

#include "search/proof/expansion.h"
#include "search/proof/leaves.h"
#include "search/threads.h"

namespace qiyuan {

// Provers on one table, one for each thread. The first to settle the root stops the others.
template <Knowledge K>
class ProverTeam {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  ProverTeam(std::span<std::byte> memory, const K& knowledge, int threads = 1) {
    for (int thread = 0; thread < threads; ++thread)
      provers_.emplace_back(memory, knowledge, thread);
  }

  // These three are as in Prover.
  ProofNumbers Prove(const Position& root, const Path<Position>& path, ProofGoal goal,
                     SearchLimiter& limiter, std::uint64_t nodes, Move first_move = {}) {
    // Most questions take less than starting a thread does.
    constexpr std::uint64_t kNodesAlone = 4096;
    finisher_ = 0;
    const bool is_alone = provers_.size() == 1 || nodes <= kNodesAlone;
    const ProofNumbers alone =
        provers_[0].Prove(root, path, goal, limiter, is_alone ? nodes : kNodesAlone, first_move);
    if (is_alone || alone.IsSettled() || limiter.stopped()) return alone;

    SearchLimiter turn(limiter.control(), limiter.node_limit() - limiter.nodes());
    std::vector<ProofNumbers> found(provers_.size());
    RunOnThreads(static_cast<int>(provers_.size()), [&](int thread) {
      found[thread] = provers_[thread].Prove(root, path, goal, turn, nodes, first_move);
      turn.Stop();
    });
    limiter.AddNodes(turn.nodes());
    const auto settled = std::ranges::find_if(found, &ProofNumbers::IsSettled);
    if (settled != found.end()) finisher_ = settled - found.begin();
    return found[finisher_];
  }
  Move ChosenMove() const { return provers_[finisher_].ChosenMove(); }
  bool MayHaveMissedWins() const {
    return std::ranges::any_of(provers_, &Prover<K>::MayHaveMissedWins);
  }

 private:
  std::deque<Prover<K>> provers_;
  std::size_t finisher_ = 0;
};

}  // namespace qiyuan
