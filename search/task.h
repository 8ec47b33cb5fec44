// What every searcher is given, and what it gives back.

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "rules/path.h"
#include "search/knowledge.h"
#include "search/limiter.h"
#include "search/mcts/network/forecast.h"
#include "search/score.h"

namespace qiyuan {

// Values are for the seat to move at the root.
template <typename Move>
struct Line {
  std::vector<Move> moves;
  Score score = 0;
  Bound bound = Bound::kExact;
  float win_rate = 0.5F;
  std::uint64_t visits = 0;
  float prior = 0;
  std::optional<Forecast> forecast = {};
};

template <typename Move>
struct SearchResult {
  std::vector<Line<Move>> lines;  // Best first. Never empty.
  int depth = 0;
  int selective_depth = 0;
  int hash_permille = 0;
  bool solved = false;  // The score is the exact final margin.
  // With a network: those of the root itself.
  std::optional<Forecast> forecast = {};
  std::vector<std::pair<Move, float>> policy = {};
  std::uint64_t evaluations = 0;  // By the network, so without the cache's.
};

template <typename P>
struct Task {
  using Move = typename P::Move;

  int LastDepth() const { return depth > 0 ? std::min(depth, kMaxPly) : kMaxPly; }

  const Known<P>& known;
  const Path<P>& path;      // Ends with the root.
  std::vector<Move> moves;  // Those that may be chosen. Never empty.
  SearchLimiter& limiter;
  int depth = 0;  // 0 for no limit.
  int lines = 1;
  int threads = 1;
  std::uint64_t seed = 0;
  std::function<void(const SearchResult<Move>&)> on_progress = {};
  // For a network. The history ends with the root.
  std::span<const P> history = {};
  ForecastRequest forecast = {};
};

// A whole position to search: the root itself, or with secrets one that fits the view.
template <typename P>
P Determinize(const Known<P>& known, [[maybe_unused]] Rng& rng) {
  if constexpr (HasSecrets<P>) {
    return known.Sample(rng);
  } else {
    return known;
  }
}

}  // namespace qiyuan
