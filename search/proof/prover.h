#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "search/defaults.h"
#include "search/limiter.h"
#include "search/position_stack.h"
#include "search/proof/knowledge.h"
#include "search/proof/table.h"

namespace qiyuan {

struct ProofGoal {
  static constexpr int kAllMoves = 1000;

  Seat attacker = 0;      // With its allies, against all the others.
  int level = kAllMoves;  // The threats to which the attacker is held.
};

// Depth-first proof-number search (Nagai, 2002), with the 1 + ε thresholds of Pawlewicz and Lew.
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

  // `memory` starts as zeroes. What is learnt stays in it from one call to the next.
  Prover(std::span<std::byte> memory, const K& knowledge) : knowledge_(knowledge), table_(memory) {}

  // Unsettled if the limiter stops it or `nodes` run out. The root is not finished.
  ProofNumbers Prove(const Position& root, const Path<Position>& path, ProofGoal goal,
                     SearchLimiter& limiter, std::uint64_t nodes) {
    PrepareRoot(root, path, goal, limiter, nodes);
    const ProofNumbers numbers = Explore(ProofNumbers::kNever, ProofNumbers::kNever);
    limiter.AddNodes(nodes_ % kNodesBetweenChecks);
    return numbers;
  }

  // After a proof: the quickest known win if the attacker is to move, or else the longest defence.
  Move ChosenMove() const { return chosen_; }

  // Whether some line was cut short in a way that might hide a win, so that a refutation by all
  // moves does not show that there is none.
  bool MayHaveMissedWins() const { return may_have_missed_wins_; }

 private:
  static constexpr int kMaxDepth = 600;
  static constexpr int kNodesBetweenChecks = 256;
  static constexpr std::uint32_t kNever = ProofNumbers::kNever;

  struct Child {
    Move move;
    ProofNumbers numbers;
  };
  struct Identity {
    HashKey key;
    std::uint32_t resources;
  };
  struct Ancestor {
    HashKey key;
    HashKey path_key;
    HashKey seen = 0;  // Of the path's footprints in any order, if they ban moves.
  };

  void PrepareRoot(const Position& root, const Path<Position>& path, ProofGoal goal,
                   SearchLimiter& limiter, std::uint64_t nodes) {
    stack_.Start(MakeState(knowledge_, root), path, kMaxDepth + 1);
    goal_ = goal;
    salts_ = {Mix(2 * goal.level + 1), Mix(2 * goal.level + 2)};
    limiter_ = &limiter;
    node_limit_ = nodes;
    nodes_ = 0;
    stopped_ = false;
    children_.clear();
    ancestors_.assign(1, {root.Key(), Mix(root.Key() + path.size())});
    if constexpr (HasPathBans<Position>) {
      for (const HashKey footprint : path.footprints()) ancestors_[0].seen += Mix(footprint);
      ancestors_[0].path_key ^= ancestors_[0].seen;
    }
  }

  // Searches the present state until it is settled or one of its numbers reaches its limit.
  ProofNumbers Explore(std::uint32_t proof_limit, std::uint32_t refutation_limit) {
    const std::uint64_t nodes_before = nodes_;
    const bool attacking = IsAttacking();
    const std::size_t first = children_.size();
    std::optional<ProofNumbers> ending = Expand(attacking);
    // "Own" numbers are for the mover's aim: proof for the attacker, refutation for the defender.
    const std::uint32_t own_limit = attacking ? proof_limit : refutation_limit;
    const std::uint32_t other_limit = attacking ? refutation_limit : proof_limit;
    while (!ending) {
      const ChildSums sums = SumChildren(first, attacking);
      if (sums.own == 0 || sums.own >= own_limit || sums.other >= other_limit || stopped_) {
        ending = Conclude(first, attacking, sums);
        break;
      }
      const Child child = children_[sums.best];
      const auto own_share = static_cast<std::uint32_t>(
          std::min<std::uint64_t>(own_limit, std::uint64_t{sums.runner_up} * 5 / 4 + 1));
      const std::uint32_t other_share = other_limit - sums.other + Other(child, attacking);
      Play(child.move);
      const ProofNumbers numbers =
          attacking ? Explore(own_share, other_share) : Explore(other_share, own_share);
      Undo(child.move);
      children_[sums.best].numbers = numbers;
    }
    children_.resize(first);
    return Record(*ending, nodes_ - nodes_before);
  }

  // Lists the children. Returns the state's numbers if it has none.
  std::optional<ProofNumbers> Expand(bool attacking) {
    MoveListOf<K> moves;
    if (!GenerateMoves(attacking, moves)) return ProofNumbers::Refuted();
    if constexpr (HasPathBans<Position>)
      moves.RemoveIf([&](Move move) { return stack_.Bans(move); });
    if (moves.empty()) return NumbersOf(ResultWithoutMoves(state()));
    for (const Move move : moves) {
      Play(move);
      children_.push_back({move, Probe()});
      Undo(move);
      // At the root, a later move may be quicker.
      if (Own(children_.back(), attacking) == 0 && Depth() > 0) break;
    }
    return std::nullopt;
  }

  // False if the attacker has run out of threats.
  bool GenerateMoves([[maybe_unused]] bool attacking, MoveListOf<K>& moves) {
    if constexpr (HasThreatSearch<K>) {
      if (goal_.level != ProofGoal::kAllMoves) {
        if (attacking) {
          knowledge_.GenerateAttacks(state(), goal_.level, moves);
          return !moves.empty();
        }
        if (!knowledge_.GenerateDefences(state(), moves)) return false;
        if (moves.empty()) state().GenerateMoves(moves);
        return true;
      }
    }
    if (GenerateCandidates(knowledge_, state(), moves) == Coverage::kPruned) {
      moves.Clear();
      state().GenerateMoves(moves);
    }
    return true;
  }

  // What is known of a new child without searching it.
  ProofNumbers Probe() {
    const Identity identity = Identify();
    table_.Prefetch(identity.key);
    if (const Outcome outcome = state().Result(); outcome.finished) return NumbersOf(outcome);
    if (const auto numbers = JudgeWay()) return *numbers;
    const ProofTable::Found found = table_.Find(identity.key, identity.resources, Covers);
    if (const auto key = CountedKey(found.numbers)) return table_.Find(*key, 0, Covers).numbers;
    if (found.refuted_on_some_path && !found.numbers.IsSettled()) {
      const ProofNumbers here = table_.Find(PathKey(), 0, Covers).numbers;
      if (here.IsRefuted()) return here;
    }
    if constexpr (HasProbe<K>) {
      const bool is_new = found.numbers.proof == 1 && found.numbers.refutation == 1;
      const std::optional<Score> score = is_new ? knowledge_.Probe(state()) : std::nullopt;
      if (score == 0) return ProofNumbers::Refuted();
      if (score && IsProved(*score)) {
        return IsWin(*score) == IsAttacking() ? ProofNumbers::Proved(Distance(*score))
                                              : ProofNumbers::Refuted();
      }
    }
    return found.numbers;
  }

  // Refutes a state that is too deep, that repeats, or at which the path ends the game.
  std::optional<ProofNumbers> JudgeWay() {
    if (Depth() >= kMaxDepth) {
      may_have_missed_wins_ = true;
      return ProofNumbers::Refuted(-1);
    }
    if constexpr (HasPathRules<Position>) {
      for (int ply = Depth() - 2; ply >= 0; --ply) {
        if (ancestors_[ply].key != ancestors_.back().key) continue;
        may_have_missed_wins_ |= stack_.PathVerdict(Judge::kSearch).WonBy(goal_.attacker);
        return ProofNumbers::Refuted(ply);
      }
      if (const Outcome verdict = stack_.PathVerdict(Judge::kReferee); verdict.finished) {
        may_have_missed_wins_ |= verdict.WonBy(goal_.attacker);
        return ProofNumbers::Refuted(-1);
      }
    }
    return std::nullopt;
  }

  struct ChildSums {
    std::size_t best = 0;
    std::uint32_t own = kNever;  // The least among the children.
    std::uint32_t runner_up = kNever;
    std::uint32_t other = 0;  // The sum over the children.
  };

  ChildSums SumChildren(std::size_t first, bool attacking) const {
    ChildSums sums{first};
    std::uint64_t sum = 0;
    for (std::size_t index = first; index < children_.size(); ++index) {
      const std::uint32_t own = Own(children_[index], attacking);
      sum += Other(children_[index], attacking);
      sums.runner_up = std::min(sums.runner_up, std::max(own, sums.own));
      if (own < sums.own) {
        sums.own = own;
        sums.best = index;
      }
    }
    sums.other = static_cast<std::uint32_t>(std::min<std::uint64_t>(sum, kNever - 1));
    return sums;
  }

  ProofNumbers Conclude(std::size_t first, bool attacking, const ChildSums& sums) {
    ProofNumbers numbers{attacking ? sums.own : sums.other, attacking ? sums.other : sums.own};
    if (!numbers.IsSettled()) return numbers;
    // The attacker takes the shortest win and the defender the longest. A refutation relies on
    // the earliest ply that any attack does, or on the latest that some defence does.
    const Child* chosen = nullptr;
    for (const Child& child : std::span(children_).subspan(first)) {
      if (!(numbers.IsProved() ? child.numbers.IsProved() : child.numbers.IsRefuted())) continue;
      if (chosen == nullptr || (attacking ? child.numbers.ply < chosen->numbers.ply
                                          : child.numbers.ply > chosen->numbers.ply)) {
        chosen = &child;
      }
    }
    chosen_ = chosen->move;
    if (numbers.IsProved()) return ProofNumbers::Proved(chosen->numbers.ply + 1);
    return ProofNumbers::Refuted(chosen->numbers.ply >= Depth() ? ProofNumbers::kAnyPath
                                                                : chosen->numbers.ply);
  }

  ProofNumbers Record(ProofNumbers numbers, std::uint64_t nodes) {
    const Identity identity = Identify();
    if (numbers.IsRefuted() && numbers.ply != ProofNumbers::kAnyPath) {
      table_.Store(PathKey(), 0, {numbers}, nodes);
      table_.Store(identity.key, identity.resources, {{2, 2}, true}, nodes);
    } else {
      table_.Store(identity.key, identity.resources, {numbers}, nodes);
      if (const auto key = CountedKey(numbers)) table_.Store(*key, 0, {numbers}, nodes);
    }
    return numbers;
  }

  // For a win that takes more plies than the limit on quiet moves leaves: the key of the present
  // state together with its count.
  std::optional<HashKey> CountedKey([[maybe_unused]] ProofNumbers numbers) {
    if constexpr (HasQuietLimit<StateOf<K>>) {
      const int left = state().QuietPliesLeft();
      if (numbers.IsProved() && numbers.ply > left) return Mix(state().Key() + left) ^ Salt();
    }
    return std::nullopt;
  }

  void Play(Move move) {
    stack_.Play(move);
    Ancestor next{state().Key(), Mix(ancestors_.back().path_key ^ state().Key())};
    if constexpr (HasPathBans<Position>) {
      next.seen = ancestors_.back().seen + Mix(state().LeaveFootprint());
    }
    ancestors_.push_back(next);
    if (++nodes_ % kNodesBetweenChecks == 0) {
      stopped_ = limiter_->AddNodes(kNodesBetweenChecks) || nodes_ >= node_limit_;
    }
  }
  void Undo(Move move) {
    ancestors_.pop_back();
    stack_.Undo(move);
  }

  Identity Identify() {
    if constexpr (HasDominance<K>) {
      return {K::BoardKey(state()) ^ Salt(), K::Resources(state(), goal_.attacker)};
    } else {
      return {state().Key() ^ ancestors_.back().seen ^ Salt(), 0};
    }
  }
  static bool Covers([[maybe_unused]] std::uint32_t more, [[maybe_unused]] std::uint32_t less) {
    if constexpr (HasDominance<K>) return K::Covers(more, less);
    return false;
  }
  static std::uint32_t Own(const Child& child, bool attacking) {
    return attacking ? child.numbers.proof : child.numbers.refutation;
  }
  static std::uint32_t Other(const Child& child, bool attacking) { return Own(child, !attacking); }

  ProofNumbers NumbersOf(Outcome outcome) const {
    // Such a draw may be by the number of moves, which a shorter way here would not have reached.
    if (HasPathRules<Position> && outcome.IsDraw()) return ProofNumbers::Refuted(-1);
    return outcome.WonBy(goal_.attacker) ? ProofNumbers::Proved(0) : ProofNumbers::Refuted();
  }
  bool IsAttacking() { return Allied(state(), goal_.attacker, state().ToMove()); }
  int Depth() const { return static_cast<int>(ancestors_.size()) - 1; }
  // By role rather than by seat, which a key need not tell.
  HashKey Salt() { return salts_[IsAttacking()]; }
  HashKey PathKey() { return ancestors_.back().path_key ^ Salt(); }
  StateOf<K>& state() { return stack_.state(); }

  K knowledge_;
  ProofTable table_;
  PositionStack<K> stack_;
  std::vector<Child> children_;      // Of every state on the way, as a stack.
  std::vector<Ancestor> ancestors_;  // From the root to the present state.
  ProofGoal goal_;
  std::array<HashKey, 2> salts_{};
  SearchLimiter* limiter_ = nullptr;
  std::uint64_t node_limit_ = 0;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
  bool may_have_missed_wins_ = false;
  Move chosen_{};
};

}  // namespace qiyuan
