// What a game may know beyond its rules. Only Knowledge is required. Each other concept switches
// on a technique, and the game static_asserts those it has, so that a misspelt hook cannot
// silently switch itself off. The hooks here serve every searcher. The others are in the file of
// this name in each searcher's folder, and in player_knowledge.h.
//
// Each search thread has its own copy of the knowledge object, which may keep caches as long as
// they change no result. Hooks may be static. None is called on a finished state, unless its
// comment says so.

#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "rules/concepts.h"
#include "search/score.h"
#include "search/tuning.h"

namespace qiyuan {

template <typename K>
using PositionOf = typename K::Position;
template <typename K>
using StateOf = typename K::State;
template <typename K>
using MoveOf = typename K::Position::Move;
template <typename K>
using MoveListOf = typename K::State::MoveList;

// State is what the searchers play moves on: the Position itself, or a type made from one that
// also keeps the evaluation up to date. It has the Position's moves, keys and path rules.
// A hook that takes a state it may change must leave it as it was.
template <typename K>
concept Knowledge = GameState<PositionOf<K>> && GameState<StateOf<K>> &&
    requires(K& knowledge, const PositionOf<K>& position, const StateOf<K>& state) {
  StateOf<K>(position);
  // For the seat to move, within ±kMaxEvaluation.
  { knowledge.Evaluate(state) } -> std::same_as<Score>;
  { K::kTuning } -> std::convertible_to<Tuning>;
};

// The state depends on the knowledge's settings, such as its weights, so searchers ask for it.
template <typename K>
concept MakesStates = requires(const K& knowledge, const PositionOf<K>& position) {
  { knowledge.MakeState(position) } -> std::same_as<StateOf<K>>;
};

// For any seat. Required where there can be more than two sides; alpha-beta is then paranoid.
template <typename K>
concept HasSeatEvaluation = requires(K& knowledge, const StateOf<K>& state, Seat seat) {
  { knowledge.EvaluateFor(state, seat) } -> std::same_as<Score>;
};

enum class Coverage {
  kComplete,  // No move left out can be better than those listed.
  kPruned,    // A guess, from which no result is ever proved.
};

// Appends the legal moves worth searching. If it appends none, all legal moves are searched.
template <typename K>
concept HasCandidates = requires(K& knowledge, StateOf<K>& state, MoveListOf<K>& moves) {
  { knowledge.GenerateCandidates(state, moves) } -> std::same_as<Coverage>;
};

// Higher is tried first. Alpha-beta adds up to about ±30,000 for the history of quiet moves.
template <typename K>
concept HasMoveOrder = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { knowledge.Order(state, move) } -> std::same_as<int>;
};

// A result seen without search, for the seat to move, counted from this state: WinIn(3), say, or 0
// for a certain draw. Called at every node but the root.
template <typename K>
concept HasProbe = requires(K& knowledge, StateOf<K>& state) {
  { knowledge.Probe(state) } -> std::same_as<std::optional<Score>>;
};

// As Probe but dearer, such as a search of its own: called only where quiescence begins and the
// evaluation has not already cut, and at new MCTS leaves. It adds the moves it plays to `nodes`.
template <typename K>
concept HasLeafProbe = requires(K& knowledge, StateOf<K>& state, std::uint64_t& nodes) {
  { knowledge.ProbeLeaf(state, nodes) } -> std::same_as<std::optional<Score>>;
};

// Told of each new search, with what the seat to move knows.
template <typename K>
concept PreparesSearch = requires(K& knowledge, const Known<PositionOf<K>>& root) {
  knowledge.PrepareSearch(root);
};

// With secrets: a position that fits the view, the more often the better it explains how the other
// seats have played.
template <typename K>
concept WeighsSamples = requires(K& knowledge, const Known<PositionOf<K>>& view, Rng& rng) {
  { knowledge.LikelySample(view, rng) } -> std::same_as<PositionOf<K>>;
};

}  // namespace qiyuan
