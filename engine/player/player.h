#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/interface/game.h"
#include "engine/settings/options.h"
#include "search/control.h"
#include "search/mcts/network/forecast.h"
#include "search/proof/verdict.h"
#include "search/score.h"

namespace qiyuan {

class Learner;

// Values are for the seat to move.
struct ReportedLine {
  std::vector<std::string> moves;  // Never empty.
  Score score = 0;                 // In the game's units; search/score.h has the bands of wins.
  Bound bound = Bound::kExact;
  float win_rate = 0.5F;
  std::uint64_t visits = 0;  // MCTS only, as is the prior.
  float prior = 0;
  std::optional<Forecast> forecast = {};  // With a network.

  // Plies to a forced end, negative when losing.
  std::optional<int> MatePlies() const {
    if (!HasDistance(score)) return std::nullopt;
    return score > 0 ? Distance(score) : -Distance(score);
  }
};

struct SearchReport {
  std::vector<ReportedLine> lines;  // The chosen one first. Never empty.
  int depth = 0;
  int selective_depth = 0;
  std::uint64_t nodes = 0;
  Milliseconds time{0};
  int hash_permille = 0;
  bool solved = false;  // The score is the exact final margin.
  // With a network: those of the position itself.
  std::optional<Forecast> forecast = {};
  std::vector<std::pair<std::string, float>> policy = {};
  std::uint64_t evaluations = 0;  // By the network, so without the cache's.

  const std::string& move() const { return lines.front().moves.front(); }
};

// Limits other than time, which SearchControl holds. Zero means none.
struct SearchLimits {
  std::uint64_t nodes = 0;
  int depth = 0;
  int lines = 0;                                // In place of the option `multipv`.
  std::vector<std::string> only_moves = {};     // If any, the root tries just these.
  std::vector<std::string> avoided_moves = {};  // Ignored if they would leave no move.
  ForecastRequest forecast = {};
};

struct SolveLimits {
  std::uint64_t nodes = 0;      // Zero means no limit.
  bool threats_only = false;    // A mate problem: every move of the winner has to be a threat.
  bool shortest = false;        // Go on to the shortest win, and to the other first moves that win.
  bool life_and_death = false;  // Of one group, in place of the whole game.
  std::string target = {};      // One of its stones, if it is not the enclosed group.
};

struct Solution {
  Verdict verdict = Verdict::kUnknown;
  std::optional<int> margin = {};  // In games where the size of a win counts.
  std::vector<std::string> line = {};
  std::uint64_t nodes = 0;
  Milliseconds time{0};
  bool shortest = false;  // The line is proved to be so.
  std::vector<std::string> alternatives = {};
  std::vector<std::string> undecided = {};  // First moves that the time did not suffice for.
  // In life and death: a stone of the group, and "alive", "seki", "ko" or "dead".
  std::string target = {};
  std::string status = {};

  // "win", "loss", "draw", "ko", "unknown", "none" (no win by threats), or the margin.
  std::string Value() const;
};

// A number of the search that the option `tuning` can set.
struct Parameter {
  std::string name;
  double value = 0;
  double min = 0;
  double max = 0;
  bool is_whole = false;
};

// Called on the searching thread: by alpha-beta after each depth, by MCTS ten times a second.
using ProgressCallback = std::function<void(const SearchReport&)>;

// Chooses moves, and keeps its tables from one to the next. It reads only what the seat to move
// may know. One thread at a time may call it.
class Player {
 public:
  virtual ~Player() = default;

  // Reads the files that the options name, but allocates no search memory. A refusal, as of a kind
  // of player that this game lacks, changes nothing.
  virtual absl::Status Configure(const EngineOptions& options) = 0;
  // Another with the same options, which shares what they have loaded and nothing else.
  virtual std::unique_ptr<Player> Twin() const = 0;
  // Allocates now what the first search would otherwise spend its time on.
  virtual absl::Status Prepare(const Game& game) = 0;
  // Returns to the state after Configure, so that a seeded search repeats.
  virtual void Clear() = 0;

  // Refused if there is no move to make. A game ended only by a rule about its path or length is
  // still searched, since a GUI may judge those differently.
  virtual absl::StatusOr<SearchReport> Search(const Game& game, const SearchLimits& limits,
                                              const SearchControl& control,
                                              const ProgressCallback& on_progress) = 0;

  // Proves the value of the position, or says that it is unknown. Refused unless there are two
  // sides and nothing is hidden. It takes over the player's memory, so the player then forgets.
  virtual absl::StatusOr<Solution> Solve(const Game& game, const SolveLimits& limits,
                                         const SearchControl& control) = 0;

  // A question that only this game has and that takes judgement, such as which stones are dead.
  // The flag is that of ForecastRequest.
  virtual absl::StatusOr<std::string> Opinion(const Game& game, const std::string& question,
                                              bool ends_by_agreement = true) = 0;

  // Those that matter to the searcher that would play `game`, with their present values.
  virtual std::vector<Parameter> Parameters(const Game& game) const = 0;
  // With this player's weights. Null if the game learns nothing.
  virtual std::unique_ptr<Learner> NewLearner() const = 0;
  // The bytes of a file for the option `tables`, with the endings of up to so many pieces under
  // the rules of `game`. `go_on` is told how many positions have been settled.
  virtual absl::StatusOr<std::string> BuildTables(
      const Game& game, int pieces, const std::function<bool(std::uint64_t)>& go_on) const = 0;
};

}  // namespace qiyuan
