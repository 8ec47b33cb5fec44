#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/proof/prover_team.h"
#include "search/proof/verdict.h"

namespace qiyuan {

template <typename Move>
struct Proof {
  Verdict verdict = Verdict::kUnknown;
  std::vector<Move> line = {};
  std::optional<int> margin = {};
  bool shortest = false;
  std::vector<Move> alternatives = {};  // Other first moves that win.
  std::vector<Move> undecided = {};     // First moves that may do so too.
  // In life and death: a stone of the group, and what becomes of it.
  std::string target = {};
  std::string status = {};
};

struct LocalProblem {
  std::string target;           // A point's name, or empty to let the game find the group.
  std::span<std::byte> memory;  // Zeroes.
  int threads;
  SearchLimiter& limiter;
};

// Fights for one group, apart from the rest of the game.
template <typename K>
concept SolvesLifeAndDeath = requires(const PositionOf<K>& position, const LocalProblem& problem) {
  { K::SolveLifeAndDeath(position, problem) } -> std::same_as<absl::StatusOr<Proof<MoveOf<K>>>>;
};

// Plays `line`, then follows a win that is known to exist to the end of the game. False if the
// end was not reached: the last step is no move, such as a claim, or a limit on moves comes first.
// A step that the table has lost is proved again, with up to `nodes`.
template <Knowledge K>
bool CompleteLine(ProverTeam<K>& prover, PositionOf<K> position, Path<PositionOf<K>> path,
                  ProofGoal goal, SearchLimiter& limiter, std::uint64_t nodes,
                  std::vector<MoveOf<K>>& line) {
  for (std::size_t ply = 0; ply < Prover<K>::kMaxDepth; ++ply) {
    if (ply == line.size()) {
      const Outcome outcome = FullResult(position);
      if (outcome.finished) return outcome.WonBy(goal.attacker);
      const auto proves = [&](int level) {
        const ProofGoal step = {goal.attacker, level, goal.most_plies};
        return prover.Prove(position, path, step, limiter, nodes).IsProved();
      };
      // A probe may have seen a win that takes a move outside the goal's threats.
      if (goal.most_plies == 0 || (!proves(goal.level) && !proves(ProofGoal::kAllMoves)))
        return false;
      line.push_back(prover.ChosenMove());
    }
    position.Play(line[ply]);
    path.Push(position);
    goal.most_plies -= goal.most_plies != kAnyLength;
  }
  return false;
}

}  // namespace qiyuan
