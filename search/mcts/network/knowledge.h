// What a game gives to MCTS with a network. The game is open, and its two seats take turns.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "search/knowledge.h"
#include "search/mcts/network/forecast.h"

namespace qiyuan {

// A position to evaluate.
template <typename P>
struct Query {
  const P& position() const { return history.back(); }

  std::span<const P> history;               // The oldest first. It ends with the position.
  std::span<const typename P::Move> moves;  // Those that the path allows; none at the end.
  bool ends_by_agreement = false;           // As in ForecastRequest.
  // The root's policy has every move. Elsewhere the least likely are left out.
  bool is_root = false;
  int symmetry = 0;  // How the board is turned for the network, below K::kSymmetries.
};

template <typename Move>
struct Prior {
  Move move;
  float share;
};

// For the seat to move.
template <typename Move>
struct Evaluation {
  static constexpr float kOwned = 127;

  Outlook outlook;
  // How far the win rate and the margin may be out, if the network says.
  float win_rate_error = -1;
  float margin_error = -1;
  std::vector<Prior<Move>> policy = {};     // The likeliest first.
  std::vector<std::int8_t> ownership = {};  // For each cell, from kOwned to -kOwned.
};

// NewEvaluator gives one thread's evaluator for positions like that one. EvaluateRequests answers
// the requests since its last call, in order. It looks at kHistoryPlies earlier positions at most.
//
// MarginScale is a margin that counts as large. FinalOutlook is that of a position which is
// finished, or which Probe settles. A RootBonus, in points, steers among moves that are as good as
// each other. LoadNetwork takes a file's bytes, where none means the built-in network wherever that
// is the stronger.
template <typename K, typename P = PositionOf<K>>
concept HasNetwork = requires(K& knowledge, const P& position, const Query<P>& query,
                              typename K::Evaluator& evaluator, MoveOf<K> move,
                              const Evaluation<MoveOf<K>>& root, absl::string_view bytes) {
  { K::kHistoryPlies } -> std::convertible_to<int>;
  { K::kSymmetries } -> std::convertible_to<int>;
  { K::BuiltInNetworkFile() } -> std::same_as<absl::string_view>;
  { knowledge.LoadNetwork(bytes) } -> std::same_as<absl::Status>;
  knowledge.DropNetwork();
  { knowledge.UsesNetwork(position) } -> std::same_as<bool>;
  { knowledge.NewEvaluator(position) } -> std::same_as<typename K::Evaluator>;
  { evaluator.BatchSize() } -> std::same_as<int>;
  evaluator.Request(query);
  { evaluator.EvaluateRequests() } -> std::same_as<std::vector<Evaluation<MoveOf<K>>>>;
  { K::MarginScale(position) } -> std::same_as<float>;
  { K::FinalOutlook(position) } -> std::same_as<Evaluation<MoveOf<K>>>;
  { K::RootBonus(position, move, root) } -> std::same_as<float>;
};

// As GivesOpinions, with all that a network is told.
template <typename K>
concept GivesNetworkOpinions = requires(K& knowledge, const Query<PositionOf<K>>& query,
                                        const std::string& question) {
  { knowledge.Opinion(query, question) } -> std::same_as<std::optional<std::string>>;
};

}  // namespace qiyuan
