// What a game may know that helps alpha-beta.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "search/knowledge.h"

namespace qiyuan {

// Forcing moves, such as captures, come first and are never pruned by count or futility.
// Quiescence searches those that GenerateForcing appends, all legal; `plies` is its depth so far.
template <typename K>
concept HasForcingMoves = requires(K& knowledge, StateOf<K>& state, MoveOf<K> move,
                                   MoveListOf<K>& moves, int plies) {
  { knowledge.IsForcing(state, move) } -> std::same_as<bool>;
  knowledge.GenerateForcing(state, plies, moves);
};

// GenerateForcing with `plies` 0 gives every forcing candidate, so the other candidates need not
// be generated until those have failed.
template <typename K>
concept HasStagedMoves = HasForcingMoves<K> &&
    requires(K& knowledge, StateOf<K>& state, MoveListOf<K>& moves) {
  knowledge.GenerateQuiet(state, moves);
};

// Appends those of GenerateQuiet's moves that give check, for nodes at which no other could help.
template <typename K>
concept HasQuietChecks = HasStagedMoves<K> &&
    requires(K& knowledge, StateOf<K>& state, MoveListOf<K>& moves) {
  knowledge.GenerateQuietChecks(state, moves);
};

// Gives each of a node's quiet moves its Order, for a game that can share work between them.
template <typename K>
concept OrdersQuietTogether = requires(K& knowledge, const StateOf<K>& state,
                                       std::span<const MoveOf<K>> moves, std::span<int> orders) {
  knowledge.OrderQuiet(state, moves, orders);
};

// Whether a move from any other position is legal here, so that the TT move can be tried
// before anything is generated.
template <typename K>
concept HasLegalityCheck = requires(K& knowledge, StateOf<K>& state, MoveOf<K> move) {
  { knowledge.IsLegal(state, move) } -> std::same_as<bool>;
};

// A seat in check has to answer: its evaluation is not trusted, and quiescence searches all its
// candidates. Any threat to win at once may count as a check, such as a four.
template <typename K>
concept HasChecks = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { knowledge.InCheck(state) } -> std::same_as<bool>;
  { knowledge.GivesCheck(state, move) } -> std::same_as<bool>;
};

// For games whose forcing moves are captures. Gain is what a move wins before any answer, and
// Victim numbers the kind of piece taken, below kVictims. Static exchange evaluation (SEE) tells
// whether the trades that a move starts gain at least `threshold`. Quiescence tries the moves that
// IsRecapture names however far it trails alpha.
template <typename K>
concept HasSee = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move, Score threshold) {
  { K::kVictims } -> std::convertible_to<int>;
  { knowledge.Victim(state, move) } -> std::same_as<int>;
  { knowledge.Gain(state, move) } -> std::same_as<Score>;
  { knowledge.SeeAtLeast(state, move, threshold) } -> std::same_as<bool>;
  { knowledge.IsRecapture(state, move) } -> std::same_as<bool>;
};

// For correction history: hashes of parts of a position that change slowly, such as its pawns or
// its material. Where those recur, so do the evaluation's errors. The first is the slowest, and
// also picks a row of move history.
using CorrectionKeys = std::array<HashKey, 4>;

// Only its top bits are well mixed.
constexpr HashKey CorrectionKey(std::uint64_t one, std::uint64_t other) {
  return one * 0x9E3779B97F4A7C15 + other * 0xC2B2AE3D27D4EB4F;
}

template <typename K>
concept HasCorrectionKeys = requires(const StateOf<K>& state) {
  { K::CorrectionKeysOf(state) } -> std::same_as<CorrectionKeys>;
};

// Numbers each mover's moves from 0 to kHistorySlots - 1, so that what caused cut-offs is
// remembered. Like moves share a slot.
template <typename K>
concept HasHistory = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { K::kHistorySlots } -> std::convertible_to<int>;
  { knowledge.HistorySlot(state, move) } -> std::same_as<int>;
};

// There is no zugzwang where MayPlayNullMove holds. A state with Undo takes PassTurn back by
// UndoPassTurn.
template <typename K>
concept HasNullMove = requires(K& knowledge, StateOf<K>& state) {
  { knowledge.MayPlayNullMove(state) } -> std::same_as<bool>;
  state.PassTurn();
};

// The standard deviation of a search to `depth` from one to `shallow_depth`, for Multi-ProbCut.
template <typename K>
concept HasMultiProbCut = requires(const StateOf<K>& state, int depth, int shallow_depth) {
  { K::ProbCutSigma(state, depth, shallow_depth) } -> std::same_as<Score>;
};

// For a game whose only secrets are drawn at odds that every seat knows, such as what a flip turns
// up. It is searched by expectimax, with no samples. ListDraws appends what a chance move may
// bring, each with a whole `weight`, and the state plays the move with any of them. Where there are
// several, they are searched kChanceReduction plies less deeply. No chance move is forcing or
// answers a check, and the state's key leaves out the secrets.
template <typename K>
concept HasChanceMoves = requires(K& knowledge, StateOf<K>& state, MoveOf<K> move,
                                  typename K::Draws& draws) {
  { K::kChanceReduction } -> std::convertible_to<int>;
  { knowledge.IsChanceMove(state, move) } -> std::same_as<bool>;
  knowledge.ListDraws(state, move, draws);
  state.Play(move, draws[0]);
};

// No draw counts for more than this, which is a chance of winning of over 99%.
template <HasChanceMoves K>
constexpr Score ChanceBound() {
  return static_cast<Score>(5 * K::kTuning.win_scale);
}

// The size of a win counts: the value of a finished state for `seat`, on Evaluate's scale.
template <typename K>
concept HasFinalMargins = requires(K& knowledge, const StateOf<K>& state, Seat seat) {
  { knowledge.FinalMargin(state, seat) } -> std::same_as<Score>;
};

}  // namespace qiyuan
