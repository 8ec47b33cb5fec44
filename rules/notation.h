// A game's text: a struct of static functions beside its position. All outside input is checked
// here, and every refusal names its cause.

#pragma once

#include <concepts>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/concepts.h"
#include "rules/glyphs.h"
#include "rules/options.h"

namespace qiyuan {

// What ParseMove yields: the position's Move, or a wider type if some moves are never listed.
template <typename N>
using ActionOf = typename decltype(N::ParseMove(std::declval<const typename N::Position&>(),
                                                absl::string_view()))::value_type;

template <typename N, typename P = typename N::Position>
concept GameNotation = GameState<P> &&
    requires(const GameSpec& spec, absl::string_view text, Rng& rng, P& position,
             const Known<P>& known, typename P::Move move, const ActionOf<N>& action) {
  // Refuses options that do not go together.
  { N::Start(spec, rng) } -> std::same_as<absl::StatusOr<P>>;
  { N::ParsePosition(spec, text) } -> std::same_as<absl::StatusOr<P>>;
  { N::PositionText(position) } -> std::same_as<std::string>;
  // ParseMove yields only what may be played, and says why anything else is illegal. It forgives
  // letter case, spacing and the order of parts whose order means nothing.
  position.Play(action);
  { N::MoveText(position, move) } -> std::same_as<std::string>;
  { N::MoveText(position, action) } -> std::same_as<std::string>;
  // A board for a person to read, with coordinates. Each line ends in a newline; none is empty.
  { N::Diagram(known, Glyphs::kAscii) } -> std::same_as<std::string>;
};

// Required of games with secrets.
template <typename N, typename P = typename N::Position>
concept ViewNotation = requires(const GameSpec& spec, absl::string_view text, Seat seat,
                                const P& position, const ActionOf<N>& action,
                                typename P::View& view) {
  { N::ViewText(view) } -> std::same_as<std::string>;
  { N::ParseView(spec, seat, text) } -> std::same_as<absl::StatusOr<typename P::View>>;
  // What `seat` hears of the action that led from the first position to the second: one word.
  { N::ReportText(position, action, position, seat) } -> std::same_as<std::string>;
  // Refuses a report that cannot be true. The view is then thrown away.
  { N::Observe(view, text) } -> std::same_as<absl::Status>;
};

// A GUI may move for any seat at any time: the same board, ongoing, with `seat` to move.
template <typename N>
concept GivesTurns = requires(const typename N::Position& position, Seat seat) {
  { N::GiveTurn(position, seat) } -> std::same_as<absl::StatusOr<typename N::Position>>;
};

// Answers questions that only this game has, such as "forbidden".
template <typename N>
concept AnswersQuestions = requires(const Known<typename N::Position>& known,
                                    absl::string_view question) {
  { N::Answer(known, question) } -> std::same_as<absl::StatusOr<std::string>>;
};

}  // namespace qiyuan
