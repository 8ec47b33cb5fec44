#pragma once

#include <optional>
#include <vector>

#include "search/alpha_beta/alpha_beta.h"
#include "search/proof/shortest.h"

namespace qiyuan {

template <Knowledge K>
constexpr int ThreatLevels() {
  if constexpr (HasThreatSearch<K>) return K::kThreatLevels;
  return 0;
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
         const Path<Position>& path, SearchLimiter& limiter, int threads = 1)
      : prover_(memory.subspan(memory.size() / 8), config.knowledge, threads),
        alpha_beta_(memory.first(memory.size() / 8), config),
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

  // A win for the seat to move by threats, as mate problems ask.
  Proof<Move> SolveByThreats() {
    int first_level = 0;
    for (std::uint64_t nodes = kFirstNodes; !limiter_.stopped(); nodes *= 2) {
      for (int level = first_level; level < ThreatLevels<K>(); ++level) {
        const ProofGoal goal{position_.ToMove(), level};
        const ProofNumbers numbers =
            prover_.Prove(position_, path_, goal, limiter_, ShareOf(level, first_level, nodes));
        if (numbers.IsProved()) return Won(goal, {prover_.ChosenMove()});
        if (numbers.IsRefuted()) first_level = level + 1;
      }
      if (first_level == ThreatLevels<K>()) {
        return {prover_.MayHaveMissedWins() ? Verdict::kUnknown : Verdict::kNoWinByThreats};
      }
    }
    return {};
  }

  // After either of those has found a win or a loss.
  void Shorten(bool by_threats, Proof<Move>& proof) {
    std::vector<int> levels = {won_.level};
    const int last = by_threats ? ThreatLevels<K>() - 1 : ProofGoal::kAllMoves;
    if (last != won_.level) levels.push_back(last);
    ShortestWin<K>(prover_, position_, path_, limiter_).Find(won_.attacker, levels, proof);
  }

 private:
  static constexpr std::uint64_t kFirstNodes = 4096;

  // Quick threats settle an easy problem at once or not at all, and the last level adds only rare
  // moves. So most of the time goes to the one before it.
  static std::uint64_t ShareOf(int level, int first_open_level, std::uint64_t nodes) {
    constexpr int kLast = ThreatLevels<K>() - 1;
    if (first_open_level == kLast) return kUnlimitedNodes;
    return level == kLast - 1 ? nodes : nodes / 16;
  }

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
    constexpr std::uint64_t kNodesForAStep = 5'000'000;
    CompleteLine(prover_, position_, path_, goal, limiter, kNodesForAStep, line);
    won_ = goal;
    return {goal.attacker == opponent_ ? Verdict::kLost : Verdict::kWon, std::move(line)};
  }

  ProverTeam<K> prover_;
  AlphaBeta<K> alpha_beta_;
  const Position& position_;
  const Path<Position>& path_;
  SearchLimiter& limiter_;
  Seat opponent_ = 0;
  std::vector<ProofGoal> open_goals_;
  ProofGoal won_;
};

}  // namespace qiyuan
