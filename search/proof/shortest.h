// What a problem's setter wants to know of a win: its least length, and its rivals.

#pragma once

#include <utility>

#include "search/proof/proof.h"

namespace qiyuan {

template <Knowledge K>
class ShortestWin {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  ShortestWin(ProverTeam<K>& prover, const Position& root, const Path<Position>& path,
              SearchLimiter& limiter)
      : prover_(prover), root_(root), path_(path), limiter_(limiter) {}

  // Improves `proof` for as long as the limiter allows. `levels` go from the one that found the win
  // to the one by which it is judged; the early ones shorten it cheaply.
  void Find(Seat attacker, const std::vector<int>& levels, Proof<Move>& proof) {
    int plies = static_cast<int>(proof.line.size());
    std::optional<ProofGoal> best;
    bool is_least = false;
    for (const int level : levels) {
      // The line may have met a defence that was not the longest.
      while (!best && plies < Prover<K>::kMaxDepth && !limiter_.stopped()) {
        if (Prove({attacker, level, plies}).IsProved()) best = {attacker, level, plies};
        plies += best ? 0 : 2;
      }
      is_least = best && Shorten(level, *best);
    }
    if (!best) return;
    WriteLine(*best, is_least, proof.line);
    proof.shortest = is_least && !prover_.MayHaveMissedWins();
    if (Allied(root_, attacker, root_.ToMove())) {
      FindAlternatives({attacker, levels.back(), best->most_plies}, proof);
    }
  }

 private:
  static constexpr std::uint64_t kNodesForAStep = 5'000'000;

  ProofNumbers Prove(ProofGoal goal) {
    return prover_.Prove(root_, path_, goal, limiter_, kUnlimitedNodes);
  }

  // True once no shorter win is left at this level.
  bool Shorten(int level, ProofGoal& best) {
    while (best.most_plies > 1) {
      const ProofNumbers numbers = Prove({best.attacker, level, best.most_plies - 1});
      if (!numbers.IsProved()) return numbers.IsRefuted();
      best = {best.attacker, level, numbers.plies};
    }
    return true;
  }

  // If the length is exact, the longest defence is the one that refutes a win in a ply less.
  void WriteLine(ProofGoal goal, bool is_exact, std::vector<Move>& line) {
    const SearchControl unhurried;
    SearchLimiter limiter(unhurried, kUnlimitedNodes);
    Position position = root_;
    Path<Position> path = path_;
    line.clear();
    for (int left = goal.most_plies; is_exact && left > 1 && !FullResult(position).finished;
         --left) {
      const bool attacking = Allied(position, goal.attacker, position.ToMove());
      const ProofGoal step = {goal.attacker, goal.level, attacking ? left : left - 1};
      const ProofNumbers numbers = prover_.Prove(position, path, step, limiter, kNodesForAStep);
      if (!(attacking ? numbers.IsProved() : numbers.IsRefuted())) break;
      line.push_back(prover_.ChosenMove());
      position.Play(line.back());
      path.Push(position);
    }
    CompleteLine(prover_, root_, path_, goal, limiter, kNodesForAStep, line);
  }

  // By threats, a second solution of any length spoils a problem. Among all moves, nearly any
  // waiting move would be one, so there it has to be as quick.
  void FindAlternatives(ProofGoal goal, Proof<Move>& proof) {
    typename Position::MoveList moves;
    GenerateAllowedMoves(root_, path_, moves);
    for (const Move move : moves) {
      if (proof.line.empty() || move != proof.line.front()) proof.undecided.push_back(move);
    }
    if (goal.level != ProofGoal::kAllMoves) goal.most_plies = kAnyLength;
    for (std::uint64_t nodes = 1024; !proof.undecided.empty() && !limiter_.stopped(); nodes *= 2) {
      for (const Move move : std::exchange(proof.undecided, {})) {
        const ProofNumbers numbers = prover_.Prove(root_, path_, goal, limiter_, nodes, move);
        if (numbers.IsProved()) proof.alternatives.push_back(move);
        if (!numbers.IsSettled()) proof.undecided.push_back(move);
      }
    }
  }

  ProverTeam<K>& prover_;
  const Position& root_;
  const Path<Position>& path_;
  SearchLimiter& limiter_;
};

}  // namespace qiyuan
