// What the prover knows of a state without searching it, and what it keeps of one.

#pragma once

#include "search/proof/prover.h"

namespace qiyuan {

template <Knowledge K>
ProofNumbers Prover<K>::Look(Move move) {
  Play(move);
  const ProofNumbers numbers = Look();
  Undo(move);
  return numbers;
}

template <Knowledge K>
ProofNumbers Prover<K>::Look() {
  if (const Outcome outcome = state().Result(); outcome.finished) return NumbersOf(outcome);
  if (const auto numbers = JudgeWay()) return *numbers;
  if (const auto numbers = FindResult()) return *numbers;
  if (const auto estimate = estimates_.Find(EstimateKey())) {
    if (estimate->refuted_on_some_path) {
      if (const auto refuted = results_.FindOnPath(PathKey(), Held(), PliesLeft())) return *refuted;
    }
    return {estimate->proof, estimate->refutation};
  }
  if constexpr (HasProbe<K>) {
    if (const auto numbers = NumbersOf(knowledge_.Probe(state()))) return *numbers;
  }
  if constexpr (KnowsMateProblems<K>) {
    if (IsLimited() && !IsAttacking() && K::EndsProblem(state()))
      return ProofNumbers::Proved(0, Held());
  }
  if (const auto numbers = JudgeLastPly()) return *numbers;
  return FirstEstimate();
}

// Refutes a state that is too deep, that repeats with no more in hand, or at which the path ends
// the game.
template <Knowledge K>
std::optional<ProofNumbers> Prover<K>::JudgeWay() {
  const auto refuted = [&](int ply) { return ProofNumbers::Refuted(Held(), kAnyLength, ply); };
  if (Depth() >= kMaxDepth) {
    may_have_missed_wins_ = true;
    return refuted(-1);
  }
  if constexpr (HasPathRules<Position>) {
    const HashKey board = way_.back().board;
    for (int ply = Depth() - 2; ply >= 0; --ply) {
      if (way_[ply].board != board || !Dominance::Covers(way_[ply].held, Held())) continue;
      may_have_missed_wins_ |= stack_.PathVerdict(Judge::kSearch).WonBy(goal_.attacker);
      return refuted(ply);
    }
    if (const Outcome verdict = stack_.PathVerdict(Judge::kReferee); verdict.finished) {
      may_have_missed_wins_ |= verdict.WonBy(goal_.attacker);
      return refuted(-1);
    }
  }
  return std::nullopt;
}

template <Knowledge K>
std::optional<ProofNumbers> Prover<K>::FindResult() {
  const std::optional<ProofNumbers> found = results_.Find(ResultKey(), Held(), PliesLeft());
  if (!found) return std::nullopt;
  const std::optional<HashKey> key = CountedKey(*found);
  return key ? results_.Find(*key, Held(), PliesLeft()) : found;
}

// With no ply left, only a mover without a move has lost.
template <Knowledge K>
std::optional<ProofNumbers> Prover<K>::JudgeLastPly() {
  if (PliesLeft() > 0) return std::nullopt;
  MoveListOf<K> moves;
  state().GenerateMoves(moves);
  if constexpr (HasPathBans<Position>) moves.RemoveIf([&](Move move) { return stack_.Bans(move); });
  return moves.empty() ? NumbersWithoutMoves() : ProofNumbers::Refuted(Held(), 0);
}

template <Knowledge K>
std::optional<ProofNumbers> Prover<K>::NumbersOf(std::optional<Score> probed, bool is_dear) {
  if (probed == 0) return ProofNumbers::Refuted(Held());
  if (!probed || !IsProved(*probed)) return std::nullopt;
  const bool attacking = IsAttacking();
  if (IsWin(*probed) != attacking) return ProofNumbers::Refuted(AllowedByEnd());
  if (Distance(*probed) > PliesLeft()) return std::nullopt;
  const bool is_explained = attacking && !is_dear;
  return ProofNumbers::Proved(Distance(*probed),
                              is_explained ? Dominance::ProbeNeeds(state()) : NeededByEnd());
}

template <Knowledge K>
ProofNumbers Prover<K>::NumbersOf(Outcome outcome) {
  // Such a draw may be by the number of moves, which a shorter way here would not have reached.
  if (HasPathRules<Position> && outcome.IsDraw())
    return ProofNumbers::Refuted(Held(), kAnyLength, -1);
  return outcome.WonBy(goal_.attacker) ? ProofNumbers::Proved(0, NeededByEnd())
                                       : ProofNumbers::Refuted(AllowedByEnd());
}

template <Knowledge K>
ProofNumbers Prover<K>::NumbersWithoutMoves() {
  ProofNumbers numbers = NumbersOf(ResultWithoutMoves(state()));
  if (numbers.IsProved() && !IsAttacking()) numbers.resources = Dominance::Withheld(state());
  if constexpr (EndsIgnoreResources<K>) numbers.resources = Held();  // More might give a move.
  return numbers;
}

template <Knowledge K>
ProofNumbers Prover<K>::FirstEstimate() {
  ProofNumbers numbers;
  if constexpr (EstimatesProofs<K>)
    numbers.proof = knowledge_.EstimateProof(state(), IsAttacking());
  if constexpr (EstimatesRefutations<K>)
    numbers.refutation = knowledge_.EstimateRefutation(state(), IsAttacking());
  numbers.proof += static_cast<int>(Depth() * K::kTuning.proof.ply_cost);
  if (thread_ > 0) {
    const HashKey noise = Mix(way_.back().board + thread_);
    numbers.proof += noise % 4;
    numbers.refutation += noise / 4 % 2;
  }
  return numbers;
}

template <Knowledge K>
void Prover<K>::Record(ProofNumbers numbers, std::uint64_t nodes) {
  if (!numbers.IsSettled()) {
    estimates_.Store(EstimateKey(), {numbers.proof, numbers.refutation}, nodes);
  } else if (numbers.relied_on != ProofNumbers::kAnyPath) {
    results_.StoreOnPath(PathKey(), numbers, nodes);
    estimates_.Store(EstimateKey(), {ProofNumbers::kLeaf, ProofNumbers::kLeaf, true}, nodes);
  } else {
    results_.Store(ResultKey(), numbers, nodes);
    if (const auto key = CountedKey(numbers)) results_.Store(*key, numbers, nodes);
  }
}

// For a win that takes more plies than the limit on quiet moves leaves: the key of the present
// state together with its count.
template <Knowledge K>
std::optional<HashKey> Prover<K>::CountedKey([[maybe_unused]] ProofNumbers numbers) {
  if constexpr (HasQuietLimit<StateOf<K>>) {
    const int left = state().QuietPliesLeft();
    if (numbers.IsProved() && numbers.plies > left) return Mix(state().Key() + left) ^ Salt();
  }
  return std::nullopt;
}

}  // namespace qiyuan
