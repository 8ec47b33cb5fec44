#include "engine/options.h"

#include <limits>
#include <string>

#include "rules/text.h"

namespace qiyuan {

const std::vector<OptionSpec>& EngineOptions::Specs() {
  constexpr EngineOptions kInitial;
  static const std::vector<OptionSpec> specs = {
      // In the order of PlayerKind.
      OptionSpec::Choice("player", {"auto", "alphabeta", "mcts", "random", "greedy", "rule"},
                         "the searcher or baseline; auto is the strongest for the game"),
      OptionSpec::Integer("threads", kInitial.threads, 1, 256, "search threads"),
      OptionSpec::Integer("hash", kInitial.hash_megabytes, 1, 1 << 17,
                          "megabytes for the table or the tree"),
      OptionSpec::Integer("multipv", kInitial.multipv, 1, 600, "how many best lines to report"),
      OptionSpec::Integer("seed", kInitial.seed, 0, std::numeric_limits<std::int64_t>::max(),
                          "the seed of deals and of every choice by chance"),
      OptionSpec::Integer("level", kInitial.level, 1, kFullStrength,
                          "strength, from 1 (a beginner can win) to 10"),
      OptionSpec::Integer("lag", kInitial.lag.count(), 0, 10'000,
                          "milliseconds kept back for a move to reach the referee"),
  };
  return specs;
}

absl::Status EngineOptions::Set(absl::string_view name, absl::string_view value) {
  QIYUAN_ASSIGN_OR_RETURN(const OptionSpec* spec, FindOption(Specs(), name));
  if (spec->key == "player") {
    QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(value, spec->key, spec->choices));
    player = static_cast<PlayerKind>(index);
    return absl::OkStatus();
  }
  QIYUAN_ASSIGN_OR_RETURN(const std::int64_t number,
                          ParseInt64(value, spec->key, spec->min, spec->max));
  if (spec->key == "threads") threads = number;
  if (spec->key == "hash") hash_megabytes = number;
  if (spec->key == "multipv") multipv = number;
  if (spec->key == "seed") seed = number;
  if (spec->key == "level") level = number;
  if (spec->key == "lag") lag = Milliseconds(number);
  return absl::OkStatus();
}

}  // namespace qiyuan
