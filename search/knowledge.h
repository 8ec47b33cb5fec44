// What a game may know beyond its rules. Only Knowledge is required. Each other concept switches
// on a technique, and the game static_asserts those it has, so that a misspelt hook cannot
// silently switch itself off.
//
// Each search thread has its own copy of the knowledge object, which may keep caches as long as
// they change no result. Hooks may be static. None is called on a finished state, unless its
// comment says so.

#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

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

// ---- Both searchers ----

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

// ---- Alpha-beta ----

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

// Whether a move from any other position is legal here, so that the table's move can be tried
// before anything is generated.
template <typename K>
concept HasMoveCheck = requires(K& knowledge, StateOf<K>& state, MoveOf<K> move) {
  { knowledge.IsPlayable(state, move) } -> std::same_as<bool>;
};

// A seat in danger, such as in check, has to answer: its evaluation is not trusted, and
// quiescence searches all its candidates. A move that threatens puts the opponent in danger.
template <typename K>
concept HasDanger = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { knowledge.InDanger(state) } -> std::same_as<bool>;
  { knowledge.Threatens(state, move) } -> std::same_as<bool>;
};

// Whether the trades that a move starts gain at least `threshold`.
template <typename K>
concept HasExchanges = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move,
                                Score threshold) {
  { knowledge.ExchangeGains(state, move, threshold) } -> std::same_as<bool>;
};

// Whether a move takes the piece that has just moved. Quiescence tries those however far it trails.
template <typename K>
concept HasRecaptures = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { knowledge.TakesBack(state, move) } -> std::same_as<bool>;
};

// Hashes of parts of a position that change slowly, such as its pawns or its material. Where those
// recur, so do the evaluation's errors.
using Structures = std::array<HashKey, 2>;

// Only its top bits are well mixed.
constexpr HashKey StructureKey(std::uint64_t one, std::uint64_t other) {
  return one * 0x9E3779B97F4A7C15 + other * 0xC2B2AE3D27D4EB4F;
}

template <typename K>
concept HasStructures = requires(const StateOf<K>& state) {
  { K::StructuresOf(state) } -> std::same_as<Structures>;
};

// Numbers each mover's moves from 0 to kHistorySlots - 1, so that what caused cut-offs is
// remembered. Like moves share a slot.
template <typename K>
concept HasHistory = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { K::kHistorySlots } -> std::convertible_to<int>;
  { knowledge.HistorySlot(state, move) } -> std::same_as<int>;
};

// Passing is no gain where MayPass holds. A state with Undo takes PassTurn back by UndoPassTurn.
template <typename K>
concept HasNullMove = requires(K& knowledge, StateOf<K>& state) {
  { knowledge.MayPass(state) } -> std::same_as<bool>;
  state.PassTurn();
};

// The standard deviation of a search to `depth` from one to `shallow_depth`, for Multi-ProbCut.
template <typename K>
concept HasShallowErrors = requires(const StateOf<K>& state, int depth, int shallow_depth) {
  { K::ShallowError(state, depth, shallow_depth) } -> std::same_as<Score>;
};

// The size of a win counts: the value of a finished state for `seat`, on Evaluate's scale.
template <typename K>
concept HasFinalMargins = requires(K& knowledge, const StateOf<K>& state, Seat seat) {
  { knowledge.FinalMargin(state, seat) } -> std::same_as<Score>;
};

// ---- MCTS ----

// From 0 for a loss to 1 for a win, for each seat.
using Rewards = std::array<float, kMaxSeats>;

// Fills in a positive weight for each move; they need not sum to 1. Without it, priors follow
// the move order.
template <typename K>
concept HasPriors = requires(K& knowledge, StateOf<K>& state, std::span<const MoveOf<K>> moves,
                             std::span<float> weights) {
  knowledge.WeighMoves(state, moves, weights);
};

// Leaves are played out instead of evaluated. `plies` have been played since the leaf; Move{}
// cuts the playout off.
template <typename K>
concept HasPlayouts = requires(K& knowledge, StateOf<K>& state, int plies, Rng& rng) {
  { knowledge.PlayoutMove(state, plies, rng) } -> std::same_as<MoveOf<K>>;
};

// Values the state where a simulation ends, finished or not, in place of result and evaluation.
template <typename K>
concept HasRewards = requires(K& knowledge, const StateOf<K>& state) {
  { knowledge.Reward(state) } -> std::same_as<Rewards>;
};

// Reward may steer by another game than the real one, as with a dynamic komi. Then this gives the
// real game's rewards at the end of a playout, and those are what the search reports.
template <typename K>
concept HasRealRewards = HasRewards<K> && requires(K& knowledge, const StateOf<K>& state) {
  { knowledge.RealReward(state) } -> std::same_as<std::optional<Rewards>>;
};

// A move is much the same whenever it is played. Slots run from 0 to kRaveSlots - 1; a negative
// one leaves the move out.
template <typename K>
concept HasRave = requires(MoveOf<K> move) {
  { K::kRaveSlots } -> std::convertible_to<int>;
  { K::RaveSlot(move) } -> std::same_as<int>;
};

// With secrets: what everyone learns from a move beyond the move itself, such as how a fight
// ends. Asked before the move is played. The tree branches on it.
template <typename K>
concept HasObservations = requires(K& knowledge, const StateOf<K>& state, MoveOf<K> move) {
  { knowledge.Observation(state, move) } -> std::same_as<std::uint16_t>;
};

// ---- Players ----

// The searcher behind `player=auto`, if it is not alpha-beta.
template <typename K>
concept PrefersSearcher = requires(int seats) {
  { K::Strongest(seats) } -> std::same_as<Searcher>;
};

// The text of a move that no list holds, when one is due: a deployment, or a claim of the win.
// A `baseline` player makes no effort to choose well.
template <typename K>
concept HasUnlistedMoves = requires(K& knowledge, const Known<PositionOf<K>>& known, bool baseline,
                                    Rng& rng) {
  { knowledge.UnlistedMove(known, baseline, rng) } -> std::same_as<std::optional<std::string>>;
};

template <typename Move>
struct Assessment {
  Move move;
  Score score;  // For the seat to move.
};

// Searches any ongoing position with a share, from 0 to 1, of this move's time and nodes.
template <typename P>
using Assess = std::function<Assessment<typename P::Move>(const Known<P>& known, double share)>;

// Decisions that one plain search makes badly, such as laying a balanced opening or bidding.
// Chooses among `moves`, or leaves the choice to the searcher by returning nothing.
template <typename K>
concept Deliberates = requires(K& knowledge, const Known<PositionOf<K>>& known,
                               std::span<const MoveOf<K>> moves,
                               const Assess<PositionOf<K>>& assess, Rng& rng) {
  {
    knowledge.Deliberate(known, moves, assess, rng)
    } -> std::same_as<std::optional<Assessment<MoveOf<K>>>>;
};

// Answers questions that take judgement, such as which stones are dead; nothing if it does not
// know the question.
template <typename K>
concept GivesOpinions = requires(K& knowledge, const Known<PositionOf<K>>& known,
                                 const std::string& question, Rng& rng) {
  { knowledge.Opinion(known, question, rng) } -> std::same_as<std::optional<std::string>>;
};

// The `greedy` baseline's own score for a move, in place of the evaluation after it.
template <typename K>
concept HasGreedyScore = requires(const Known<PositionOf<K>>& known, MoveOf<K> move) {
  { K::GreedyScore(known, move) } -> std::convertible_to<double>;
};

// The `rule` baseline.
template <typename K>
concept HasRuleAgent = requires(const Known<PositionOf<K>>& known, Rng& rng) {
  { K::RuleMove(known, rng) } -> std::same_as<MoveOf<K>>;
};

}  // namespace qiyuan
