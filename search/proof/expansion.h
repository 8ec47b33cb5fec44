// The prover's inner nodes: which child to search, and what the children add up to.

#pragma once

#include <tuple>

#include "search/proof/prover.h"

namespace qiyuan {

// Searches the present state until it is settled or one of its numbers reaches its limit.
template <Knowledge K>
ProofNumbers Prover<K>::Explore(std::uint32_t proof_limit, std::uint32_t refutation_limit) {
  const std::uint64_t nodes_before = nodes_;
  const bool attacking = IsAttacking();
  const std::size_t first = children_.size();
  const std::uint32_t own_limit = attacking ? proof_limit : refutation_limit;
  const std::uint32_t other_limit = attacking ? refutation_limit : proof_limit;
  std::optional<ProofNumbers> numbers = Expand(attacking);
  while (!numbers) {
    const ChildSums sums = SumChildren(first, attacking);
    if (sums.own == 0) {
      numbers = MoverSucceeds(std::span(children_).subspan(first), attacking);
    } else if (sums.other == 0) {
      numbers = MoverFails(std::span(children_).subspan(first), attacking);
    } else if (sums.own >= own_limit || sums.other >= other_limit || stopped_) {
      numbers = {attacking ? sums.own : sums.other, attacking ? sums.other : sums.own};
    } else {
      const auto own_share = static_cast<std::uint32_t>(
          std::min<std::uint64_t>(own_limit, std::uint64_t{sums.runner_up} * 5 / 4 + 1));
      const std::uint32_t other_share = other_limit - sums.other_without_best;
      const Move move = children_[sums.best].move;
      Play(move);
      const ProofNumbers found =
          attacking ? Explore(own_share, other_share) : Explore(other_share, own_share);
      Undo(move);
      children_[sums.best].numbers = found;
      Wake(sums.best, attacking);
    }
  }
  children_.resize(first);
  if (Depth() > 0 || first_move_ == Move{}) Record(*numbers, nodes_ - nodes_before);
  return *numbers;
}

// Lists the children. Returns the state's numbers if it needs none. Its list of moves is kept out
// of the recursion's frames.
template <Knowledge K>
[[gnu::noinline]] std::optional<ProofNumbers> Prover<K>::Expand(bool attacking) {
  if constexpr (HasLeafProbe<K>) {
    if (Depth() > 0 && !estimates_.Find(EstimateKey())) {
      std::uint64_t nodes = 0;
      if (const auto numbers = NumbersOf(knowledge_.ProbeLeaf(state(), nodes), true))
        return numbers;
    }
  }
  MoveListOf<K> moves;
  if (!GenerateMoves(attacking, moves)) {
    return ProofNumbers::Refuted(attacking ? Dominance::Harmless(state()) : Held());
  }
  if constexpr (HasPathBans<Position>) moves.RemoveIf([&](Move move) { return stack_.Bans(move); });
  if (moves.empty()) return NumbersWithoutMoves();
  if (Depth() == 0 && first_move_ != Move{}) {
    if (!moves.Contains(first_move_)) return ProofNumbers::Refuted(Held());
    moves.RemoveIf([&](Move move) { return move != first_move_; });
  }

  for (const Move move : moves) Prefetch(move, attacking);
  const std::size_t first = children_.size();
  for (const Move move : moves) {
    Child child{move};
    if constexpr (DelaysMoves<K>) child.group = K::DelayGroup(state(), move);
    const auto goes_first = [&](const Child& other) {
      return other.group == child.group && Other(other.numbers, attacking) != 0;
    };
    child.waiting =
        child.group != 0 && std::any_of(children_.begin() + first, children_.end(), goes_first);
    if (!child.waiting) child.numbers = Look(move);
    children_.push_back(child);
    // At the root, a later move may be quicker.
    if (Own(child.numbers, attacking) == 0 && Depth() > 0) break;
  }
  return std::nullopt;
}

// False if the attacker has run out of threats.
template <Knowledge K>
bool Prover<K>::GenerateMoves([[maybe_unused]] bool attacking, MoveListOf<K>& moves) {
  if constexpr (HasThreatSearch<K>) {
    if (goal_.level != ProofGoal::kAllMoves) {
      if (attacking) {
        knowledge_.GenerateAttacks(state(), goal_.level, moves);
        return !moves.empty();
      }
      if (!knowledge_.GenerateDefences(state(), goal_.level, moves)) return false;
      if (IsLimited()) moves.Clear();
      if (moves.empty()) state().GenerateMoves(moves);
      return true;
    }
  }
  if (IsLimited() || GenerateCandidates(knowledge_, state(), moves) == Coverage::kPruned) {
    moves.Clear();
    state().GenerateMoves(moves);
  }
  return true;
}

// If that child has failed, brings in the next of its group.
template <Knowledge K>
void Prover<K>::Wake(std::size_t failed, bool attacking) {
  const int group = children_[failed].group;
  if (group == 0 || Other(children_[failed].numbers, attacking) != 0) return;
  for (Child& child : std::span(children_).subspan(failed)) {
    if (!child.waiting || child.group != group) continue;
    child.waiting = false;
    child.numbers = Look(child.move);
    if (Other(child.numbers, attacking) != 0) return;
  }
}

// Lines that part and meet again would be counted twice in a plain sum, over and over, until the
// numbers meant nothing. So only the largest child counts in full (weak proof numbers; Ueda et al.,
// 2008).
template <Knowledge K>
auto Prover<K>::SumChildren(std::size_t first, bool attacking) const -> ChildSums {
  constexpr std::uint32_t kMostFromLesserChild = K::kTuning.proof.most_from_lesser_child;
  const auto weakened = [&](std::uint32_t number) {
    return std::min(number, kMostFromLesserChild);
  };
  ChildSums sums{first};
  std::uint32_t largest = 0;
  std::uint32_t weak_sum = 0;
  for (std::size_t index = first; index < children_.size(); ++index) {
    const Child& child = children_[index];
    if (child.waiting) continue;
    const std::uint32_t own = Own(child.numbers, attacking);
    largest = std::max(largest, Other(child.numbers, attacking));
    weak_sum += weakened(Other(child.numbers, attacking));
    sums.runner_up = std::min(sums.runner_up, std::max(own, sums.own));
    if (own < sums.own) {
      sums.own = own;
      sums.best = index;
    }
  }
  sums.other = std::min(largest - weakened(largest) + weak_sum, EstimateTable::kLargest);
  sums.other_without_best = weak_sum - weakened(Other(children_[sums.best].numbers, attacking));
  return sums;
}

// One child is enough: the attacker's shortest win, or the defence that relies on the least.
template <Knowledge K>
ProofNumbers Prover<K>::MoverSucceeds(std::span<const Child> children, bool attacking) {
  const Child& best = *std::ranges::max_element(children, {}, [&](const Child& child) {
    const ProofNumbers& numbers = child.numbers;
    return std::tuple(Own(numbers, attacking) == 0, numbers.relied_on,
                      attacking ? -numbers.plies : numbers.plies);
  });
  chosen_ = best.move;
  ProofNumbers numbers = best.numbers;
  numbers.resources = Dominance::Before(state(), best.move, goal_.attacker, numbers.resources);
  numbers.plies += numbers.plies != kAnyLength;
  if (numbers.relied_on >= Depth()) numbers.relied_on = ProofNumbers::kAnyPath;
  return numbers;
}

// Every child counts: the result holds only as far as all of theirs do.
template <Knowledge K>
ProofNumbers Prover<K>::MoverFails(std::span<const Child> children, bool attacking) {
  ProofNumbers numbers = attacking ? ProofNumbers::Refuted(Dominance::Harmless(state()))
                                   : ProofNumbers::Proved(-1, Dominance::Withheld(state()));
  for (const Child& child : children) {
    const Resources resources =
        Dominance::Before(state(), child.move, goal_.attacker, child.numbers.resources);
    if (attacking) {
      numbers.resources = Dominance::Least(numbers.resources, resources);
      numbers.plies = std::min(numbers.plies, child.numbers.plies);
      numbers.relied_on = std::min(numbers.relied_on, child.numbers.relied_on);
    } else {
      numbers.resources = Dominance::Most(numbers.resources, resources);
      if (child.numbers.plies > numbers.plies) chosen_ = child.move;
      numbers.plies = std::max(numbers.plies, child.numbers.plies);
    }
  }
  numbers.plies += numbers.plies != kAnyLength;
  if (numbers.relied_on >= Depth()) numbers.relied_on = ProofNumbers::kAnyPath;
  return numbers;
}

}  // namespace qiyuan
