#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "search/defaults.h"
#include "search/limiter.h"
#include "search/position_stack.h"
#include "search/proof/table.h"

namespace qiyuan {

// One thread's depth-first proof-number search (df-pn; Nagai, 2002), with the 1 + ε thresholds of
// Pawlewicz and Lew. This file has the frame; the steps are in the files named beside them.
//
// A win never needs to repeat a position, so a repetition counts against the attacker and no proof
// depends on its path. A refutation may. Such a one is stored for its own path only, until the
// search has backed up to the ply that was repeated (after Kishimoto and Müller, 2004).
//
// There are two exceptions. A win that takes more plies than a limit on quiet moves leaves relies
// on restarting the count in time, so it holds only for the count at which it was proved. And where
// the path bans moves, the positions on it are part of a state's identity.
template <Knowledge K>
class Prover {
 public:
  using Move = MoveOf<K>;
  using Position = PositionOf<K>;

  // Mate problems with hands run to thousands of plies.
  static constexpr int kMaxDepth = HasDominance<K> ? 2500 : 600;

  // `memory` starts as zeroes. What is learnt stays in it from one call to the next. Provers that
  // share it take different ways if their `thread` numbers differ.
  Prover(std::span<std::byte> memory, const K& knowledge, int thread = 0)
      : knowledge_(knowledge),
        results_(memory.first(memory.size() / 2)),
        estimates_(memory.last(memory.size() / 2)),
        thread_(thread) {}

  // Unsettled if the limiter stops it or `nodes` run out. The root is not finished. If there is a
  // `first_move`, no other is tried.
  ProofNumbers Prove(const Position& root, const Path<Position>& path, ProofGoal goal,
                     SearchLimiter& limiter, std::uint64_t nodes, Move first_move = {}) {
    stack_.Start(MakeState(knowledge_, root), path, kMaxDepth + 1);
    goal_ = goal;
    first_move_ = first_move;
    // With a limit on plies every defence is tried, so that lengths are exact.
    const int kind = 4 * goal.level + 2 * IsLimited();
    salts_ = {Mix(kind + 1), Mix(kind + 2)};
    limiter_ = &limiter;
    node_limit_ = nodes;
    nodes_ = 0;
    stopped_ = false;
    chosen_ = {};
    children_.clear();
    StartWay(path);
    const ProofNumbers numbers = Explore(kNever, kNever);
    limiter.AddNodes(nodes_ % kNodesBetweenChecks);
    return numbers;
  }

  // After a proof: the quickest known win if the attacker is to move, or else the longest defence.
  // After a refutation with the defender to move: a defence that holds.
  Move ChosenMove() const { return chosen_; }

  // Whether some line was cut short in a way that might hide a win, so that a refutation does not
  // show that there is none.
  bool MayHaveMissedWins() const { return may_have_missed_wins_; }

 private:
  using Dominance = DominanceOf<K>;

  static constexpr int kNodesBetweenChecks = 256;
  static constexpr std::uint32_t kNever = ProofNumbers::kNever;

  struct Child {
    Move move;
    std::int16_t group = 0;
    bool waiting = false;  // For an earlier move of its group to fail.
    ProofNumbers numbers = {};
  };

  // A state on the way from the root.
  struct Step {
    HashKey board;
    Resources held;
    HashKey path_key;
    HashKey seen = 0;  // Of the path's footprints in any order, if they ban moves.
  };

  // "Own" numbers are for the mover's aim: proof for the attacker, refutation for the defender.
  struct ChildSums {
    std::size_t best = 0;
    std::uint32_t own = kNever;  // The least among the children.
    std::uint32_t runner_up = kNever;
    std::uint32_t other = 0;
    std::uint32_t other_without_best = 0;
  };

  // expansion.h
  ProofNumbers Explore(std::uint32_t proof_limit, std::uint32_t refutation_limit);
  std::optional<ProofNumbers> Expand(bool attacking);
  bool GenerateMoves(bool attacking, MoveListOf<K>& moves);
  void Wake(std::size_t failed, bool attacking);
  ChildSums SumChildren(std::size_t first, bool attacking) const;
  ProofNumbers MoverSucceeds(std::span<const Child> children, bool attacking);
  ProofNumbers MoverFails(std::span<const Child> children, bool attacking);

  // leaves.h
  ProofNumbers Look(Move move);
  ProofNumbers Look();
  std::optional<ProofNumbers> JudgeWay();
  std::optional<ProofNumbers> FindResult();
  std::optional<ProofNumbers> JudgeLastPly();
  std::optional<ProofNumbers> NumbersOf(std::optional<Score> probed, bool is_dear = false);
  ProofNumbers NumbersOf(Outcome outcome);
  ProofNumbers NumbersWithoutMoves();
  ProofNumbers FirstEstimate();
  void Record(ProofNumbers numbers, std::uint64_t nodes);
  std::optional<HashKey> CountedKey(ProofNumbers numbers);

  void StartWay([[maybe_unused]] const Path<Position>& path) {
    way_.assign(1, {Dominance::BoardKey(state()), Dominance::Held(state(), goal_.attacker),
                    Mix(state().Key() + path.size())});
    if constexpr (HasPathBans<Position>) {
      for (const HashKey footprint : path.footprints()) way_[0].seen += Mix(footprint);
      way_[0].path_key ^= way_[0].seen;
    }
  }
  void Play(Move move) {
    stack_.Play(move);
    Step next{Dominance::BoardKey(state()), Dominance::Held(state(), goal_.attacker),
              Mix(way_.back().path_key ^ state().Key())};
    if constexpr (HasPathBans<Position>)
      next.seen = way_.back().seen + Mix(state().LeaveFootprint());
    way_.push_back(next);
    if (++nodes_ % kNodesBetweenChecks == 0) {
      stopped_ = limiter_->AddNodes(kNodesBetweenChecks) || nodes_ >= node_limit_;
    }
  }
  void Undo(Move move) {
    way_.pop_back();
    stack_.Undo(move);
  }

  // The tables are far larger than any cache, and a state's children can all be fetched at once.
  void Prefetch([[maybe_unused]] Move move, [[maybe_unused]] bool attacking) {
    if constexpr (ForeseesKeys<StateOf<K>>) {
      results_.Prefetch(Dominance::BoardKeyAfter(state(), move) ^ salts_[!attacking]);
      estimates_.Prefetch(Mix(state().KeyAfter(move) + PliesLeft() - IsLimited()) ^
                          salts_[!attacking]);
    }
  }

  static std::uint32_t Own(ProofNumbers numbers, bool attacking) {
    return attacking ? numbers.proof : numbers.refutation;
  }
  static std::uint32_t Other(ProofNumbers numbers, bool attacking) {
    return Own(numbers, !attacking);
  }

  bool IsAttacking() { return Allied(state(), goal_.attacker, state().ToMove()); }
  bool IsLimited() const { return goal_.most_plies != kAnyLength; }
  int Depth() const { return static_cast<int>(way_.size()) - 1; }
  int PliesLeft() const { return IsLimited() ? goal_.most_plies - Depth() : kAnyLength; }
  Resources Held() const { return way_.back().held; }
  Resources NeededByEnd() const { return EndsIgnoreResources<K> ? 0 : Held(); }
  Resources AllowedByEnd() const {
    if constexpr (EndsIgnoreResources<K>) return K::Dominance::kAllResources;
    return Held();
  }
  // By role rather than by seat, which a key need not tell.
  HashKey Salt() { return salts_[IsAttacking()]; }
  HashKey ResultKey() { return way_.back().board ^ way_.back().seen ^ Salt(); }
  HashKey EstimateKey() { return Mix(state().Key() + PliesLeft()) ^ way_.back().seen ^ Salt(); }
  HashKey PathKey() { return way_.back().path_key ^ Salt(); }
  StateOf<K>& state() { return stack_.state(); }

  K knowledge_;
  ResultTable<Dominance> results_;
  EstimateTable estimates_;
  const int thread_;
  PositionStack<K> stack_;
  std::vector<Child> children_;  // Of every state on the way, as a stack.
  std::vector<Step> way_;        // From the root to the present state.
  ProofGoal goal_;
  Move first_move_{};
  std::array<HashKey, 2> salts_{};
  SearchLimiter* limiter_ = nullptr;
  std::uint64_t node_limit_ = 0;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
  bool may_have_missed_wins_ = false;
  Move chosen_{};
};

}  // namespace qiyuan
