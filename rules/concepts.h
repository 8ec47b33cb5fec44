// What a game's rules give to the searchers and to the engine. GameState is required; a game has
// the other abilities only if it needs them, and static_asserts those it has.

#pragma once

#include <concepts>
#include <span>
#include <type_traits>

#include "rules/common/hashing.h"
#include "rules/common/move_list.h"
#include "rules/common/rng.h"
#include "rules/outcome.h"

namespace qiyuan {

// Move{} means "no move". Equal moves have equal bytes, so that tables can store them as bits.
template <typename M>
concept PackedMove = std::is_trivial_v<M> && std::equality_comparable<M> && sizeof(M) <= 8 &&
                     std::has_unique_object_representations_v<M>;

// A position as a value. It carries its own rule options, and no history.
template <typename S>
concept GameState = std::copyable<S> && PackedMove<typename S::Move> &&
    requires(S& changing, const S& state, typename S::Move move, typename S::MoveList& moves) {
  { state.Seats() } -> std::convertible_to<int>;
  { state.ToMove() } -> std::convertible_to<Seat>;
  { state.Key() } -> std::same_as<HashKey>;
  // Appends each legal move once. Appends none once the game is decided on the board, but pays
  // no heed to limits on the number of moves.
  state.GenerateMoves(moves);
  // The move must be legal.
  changing.Play(move);
  // Every ending that shows without generating moves, limits on their number included. Search
  // calls it at every node.
  { state.Result() } -> std::same_as<Outcome>;
};

// Some endings show only in the lack of a move. Called when GenerateMoves gave none, whatever the
// cause, and then it overrules Result().
template <typename S>
concept EndsWithoutMoves = requires(const S& state) {
  { state.ResultWithoutMoves() } -> std::same_as<Outcome>;
};

// Seats win together. A seat is its own ally; alliances may form during the game.
template <typename S>
concept HasTeams = requires(const S& state, Seat seat) {
  { state.Allied(seat, seat) } -> std::same_as<bool>;
};

// Takes back the latest move. States without it are copied before each move instead.
template <typename S>
concept HasUndo = requires(S& state, typename S::Move move) {
  state.Undo(move);
};

// Counts the legal moves faster than generating them.
template <typename S>
concept CountsMoves = requires(const S& state) {
  { state.CountMoves() } -> std::convertible_to<int>;
};

// The key that a legal move leads to, much faster than by playing it. The table's entry is then
// fetched from memory while the move is played.
template <typename S>
concept ForeseesKeys = requires(const S& state, typename S::Move move) {
  { state.KeyAfter(move) } -> std::same_as<HashKey>;
};

// A finished game gives points. Without this a win is 1, a draw 0.5 and a loss 0.
template <typename S>
concept HasPoints = requires(const S& state, Seat seat) {
  { state.Points(seat) } -> std::convertible_to<double>;
};

enum class Judge {
  kReferee,  // The letter of the rules.
  kSearch,   // May rule early, such as on the first repetition.
};

// The way to a position matters. A path holds one footprint for each position, oldest first; the
// last is the present one's.
template <typename S>
concept HasPathRules = requires(const S& state, std::span<const typename S::Footprint> path) {
  { state.LeaveFootprint() } -> std::same_as<typename S::Footprint>;
  { state.JudgePath(path, Judge::kReferee) } -> std::same_as<Outcome>;
};

// The game is drawn after so many more plies unless a move, such as a capture, restarts the count.
// A win on the last of them stands. The count is no part of the key.
template <typename S>
concept HasQuietLimit = requires(const S& state) {
  { state.QuietPliesLeft() } -> std::same_as<int>;
};

// The path makes some generated moves illegal. Returns why, or nullptr if the move is allowed.
template <typename S>
concept HasPathBans = HasPathRules<S> &&
    requires(const S& state, std::span<const typename S::Footprint> path, typename S::Move move) {
  { state.PathBan(path, move) } -> std::convertible_to<const char*>;
};

// Seats do not see everything. A View holds what one seat has seen and deduced, and has no room
// for anything else. A sample is a whole position that fits the view: it has the true seat to
// move and result, and the true legal moves when the view's own seat is to move.
template <typename S>
concept HasSecrets = requires(const S& truth, const typename S::View& view, Seat seat, Rng& rng) {
  { truth.ViewFor(seat) } -> std::same_as<typename S::View>;
  { view.Sample(rng) } -> std::same_as<S>;
};

// A view may leave nothing to guess, as in a problem with all hands shown. It can then be solved.
template <typename V>
concept MayHideNothing = requires(const V& view) {
  { view.HidesNothing() } -> std::same_as<bool>;
};

template <GameState S>
bool Allied(const S& state, Seat one, Seat other) {
  if constexpr (HasTeams<S>) {
    return state.Allied(one, other);
  } else {
    return one == other;
  }
}

template <GameState S>
Outcome ResultWithoutMoves(const S& state) {
  if constexpr (EndsWithoutMoves<S>) {
    return state.ResultWithoutMoves();
  } else {
    return state.Result();
  }
}

// Result(), with the endings that show only in the lack of a move. It generates the moves.
template <GameState S>
Outcome FullResult(const S& state) {
  typename S::MoveList moves;
  state.GenerateMoves(moves);
  return moves.empty() ? ResultWithoutMoves(state) : state.Result();
}

template <typename P>
struct KnownTo {
  using Type = P;
};
template <HasSecrets P>
struct KnownTo<P> {
  using Type = typename P::View;
};
// What a player is given: the position in an open game, a view in a game with secrets.
template <typename P>
using Known = typename KnownTo<P>::Type;

}  // namespace qiyuan
