#pragma once

#include <optional>
#include <vector>

#include "search/alpha_beta/alpha_beta.h"
#include "search/proof/prover.h"
#include "search/proof/verdict.h"

namespace qiyuan {

template <typename Move>
struct Proof {
  Verdict verdict = Verdict::kUnknown;
  std::vector<Move> line = {};
  std::optional<int> margin = {};
};

template <Knowledge K>
constexpr int ThreatLevels() {
  if constexpr (HasThreatSearch<K>) return K::kThreatLevels;
  return 0;
}

// Plays `line`, then follows a win that is known to exist to the end of the game. False if the
// end was not reached: the last step is no move, such as a claim, or a limit on moves comes first.
template <Knowledge K>
bool CompleteLine(Prover<K>& prover, PositionOf<K> position, Path<PositionOf<K>> path,
                  ProofGoal goal, SearchLimiter& limiter, std::vector<MoveOf<K>>& line) {
  constexpr std::uint64_t kNodesForAStep = 200'000;
  for (std::size_t ply = 0; ply < kMaxWinDistance; ++ply) {
    if (ply == line.size()) {
      const Outcome outcome = FullResult(position);
      if (outcome.finished) return outcome.WonBy(goal.attacker);
      // A probe may have seen a win that takes a move outside the goal's threats.
      if (!prover.Prove(position, path, goal, limiter, kNodesForAStep).IsProved() &&
          !prover.Prove(position, path, {goal.attacker}, limiter, kNodesForAStep).IsProved()) {
        return false;
      }
      line.push_back(prover.ChosenMove());
    }
    position.Play(line[ply]);
    path.Push(position);
  }
  return false;
}

// Works out the value of an open position with two sides. No one method suits all: threats prove
// long wins, alpha-beta short ones with quiet moves, and proof numbers over all moves draws. So
// they take turns, each with twice the nodes of its last.
template <Knowledge K>
class Solver {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  // `memory` is zeroes. The position is not finished.
  Solver(std::span<std::byte> memory, const SearchConfig<K>& config, const Position& position,
         const Path<Position>& path, SearchLimiter& limiter)
      : prover_(memory.subspan(memory.size() / 4), config.knowledge),
        alpha_beta_(memory.first(memory.size() / 4), config),
        position_(position),
        path_(path),
        limiter_(limiter) {
    while (Allied(position, position.ToMove(), opponent_)) ++opponent_;
    for (int level = 0; level < ThreatLevels<K>(); ++level) {
      open_goals_.push_back({position.ToMove(), level});
      open_goals_.push_back({opponent_, level});
    }
    open_goals_.push_back({position.ToMove()});
    open_goals_.push_back({opponent_});
  }

  Proof<Move> Solve() {
    for (std::uint64_t nodes = kFirstNodes; !limiter_.stopped() && !open_goals_.empty();
         nodes *= 2) {
      for (auto goal = open_goals_.begin(); goal != open_goals_.end();) {
        const bool by_threats = goal->level != ProofGoal::kAllMoves;
        const bool is_likely = by_threats && goal->attacker != opponent_;
        const ProofNumbers numbers =
            prover_.Prove(position_, path_, *goal, limiter_, is_likely ? 8 * nodes : nodes);
        if (numbers.IsProved()) return Won(*goal, {prover_.ChosenMove()});
        goal = numbers.IsRefuted() ? open_goals_.erase(goal) : goal + 1;
      }
      if (IsDrawn()) return {Verdict::kDrawn, {}};
      if (auto proof = TryAlphaBeta(4 * nodes)) return *std::move(proof);
    }
    return {};
  }

  // A win for the seat to move by its slowest threats, as mate problems ask.
  Proof<Move> SolveByThreats() {
    const ProofGoal goal{position_.ToMove(), ThreatLevels<K>() - 1};
    const ProofNumbers numbers = prover_.Prove(position_, path_, goal, limiter_, kUnlimitedNodes);
    if (numbers.IsProved()) return Won(goal, {prover_.ChosenMove()});
    const bool certain = numbers.IsRefuted() && !prover_.MayHaveMissedWins();
    return {certain ? Verdict::kNoWinByThreats : Verdict::kUnknown};
  }

 private:
  static constexpr std::uint64_t kFirstNodes = 4096;

  bool IsDrawn() const {
    return !prover_.MayHaveMissedWins() &&
           std::none_of(open_goals_.begin(), open_goals_.end(),
                        [](ProofGoal goal) { return goal.level == ProofGoal::kAllMoves; });
  }

  std::optional<Proof<Move>> TryAlphaBeta([[maybe_unused]] std::uint64_t nodes) {
    // Its table would carry a win over to a path that bans one of the winning moves.
    if constexpr (!HasSecrets<Position> && !HasPathBans<Position>) {
      typename Position::MoveList moves;
      GenerateAllowedMoves(position_, path_, moves);
      SearchLimiter turn(limiter_.control(), std::min(nodes, limiter_.node_limit()));
      const Line<Move> best =
          alpha_beta_.Search({position_, path_, {moves.begin(), moves.end()}, turn}).lines.front();
      limiter_.AddNodes(turn.nodes());
      // A stopped search has not seen whether the other moves lose too.
      const bool is_final = IsWin(best.score) || !turn.RanOut();
      if (IsProved(best.score) && is_final) {
        return Won({IsWin(best.score) ? position_.ToMove() : opponent_}, best.moves);
      }
    }
    return std::nullopt;
  }

  Proof<Move> Won(ProofGoal goal, std::vector<Move> line) {
    // The proof stands even if time is up, and writing out its line takes little more.
    const SearchControl unhurried;
    SearchLimiter limiter(unhurried, kUnlimitedNodes);
    CompleteLine(prover_, position_, path_, goal, limiter, line);
    return {goal.attacker == opponent_ ? Verdict::kLost : Verdict::kWon, std::move(line)};
  }

  Prover<K> prover_;
  AlphaBeta<K> alpha_beta_;
  const Position& position_;
  const Path<Position>& path_;
  SearchLimiter& limiter_;
  Seat opponent_ = 0;
  std::vector<ProofGoal> open_goals_;
};

}  // namespace qiyuan
