// What a game may know beside the search: special moves, opinions and baselines.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "search/knowledge.h"

namespace qiyuan {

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
struct ScoredMove {
  Move move;
  Score score;  // For the seat to move.
};

// Searches any ongoing position with a share, from 0 to 1, of this move's time and nodes.
template <typename P>
using SubSearch = std::function<ScoredMove<typename P::Move>(const Known<P>& known, double share)>;

// Decisions that one plain search makes badly, such as laying a balanced opening or bidding.
// Chooses among `moves`, or leaves the choice to the searcher by returning nothing.
template <typename K>
concept ChoosesSpecialMoves = requires(K& knowledge, const Known<PositionOf<K>>& known,
                                       std::span<const MoveOf<K>> moves,
                                       const SubSearch<PositionOf<K>>& sub_search, Rng& rng) {
  {
    knowledge.ChooseSpecialMove(known, moves, sub_search, rng)
    } -> std::same_as<std::optional<ScoredMove<MoveOf<K>>>>;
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
