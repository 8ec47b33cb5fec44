#include "engine/settings/options.h"

#include <limits>
#include <string>

#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {

const std::vector<OptionSpec>& EngineOptions::Specs() {
  const EngineOptions initial;
  static const std::vector<OptionSpec> specs = {
      // In the order of PlayerKind.
      OptionSpec::Choice("player", {"auto", "alphabeta", "mcts", "random", "greedy", "rule"},
                         "the searcher or baseline; auto is the strongest for the game"),
      OptionSpec::Integer("threads", initial.threads, 1, 256, "search threads"),
      OptionSpec::Integer("hash", initial.hash_megabytes, 1, 1 << 17,
                          "megabytes for the table or the tree"),
      OptionSpec::Integer("multipv", initial.multipv, 1, 600, "how many best lines to report"),
      OptionSpec::Integer("seed", initial.seed, 0, std::numeric_limits<std::int64_t>::max(),
                          "the seed of deals and of every choice by chance"),
      OptionSpec::Integer("level", initial.level, 1, kFullStrength,
                          "strength, from 1 (a beginner can win) to 10"),
      OptionSpec::Integer("lag", initial.lag.count(), 0, 10'000,
                          "milliseconds kept back for a move to reach the referee"),
      OptionSpec::Text("weights", "a file from qiyuan train, in place of the built-in weights"),
      OptionSpec::Text("network", "a KataGo model file in place of the built-in network, or none"),
      OptionSpec::Text("tuning", "search parameters, as qiyuan tune prints them"),
      OptionSpec::Text("tables", "a file of endgame tables from qiyuan tables"),
      OptionSpec::Text("evaldir", "the folder of an nn.bin to evaluate with"),
      OptionSpec::Integer("fv_scale", initial.eval.fv_scale, 1, 128,
                          "what that network's output is divided by"),
      OptionSpec::Text("bookfile",
                       "an opening book from `qiyuan book build`, or in shogi YaneuraOu's .db"),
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
  if (spec->kind == OptionSpec::Kind::kText) {
    const std::string text(value);
    if (spec->key == "weights") eval.weights = text;
    if (spec->key == "network") eval.network = text;
    if (spec->key == "tuning") eval.tuning = text;
    if (spec->key == "tables") eval.tables = text;
    if (spec->key == "evaldir") eval.eval_dir = text;
    // YaneuraOu's word for none.
    if (spec->key == "bookfile") book_file = text == "no_book" ? "" : text;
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
  if (spec->key == "fv_scale") eval.fv_scale = number;
  return absl::OkStatus();
}

}  // namespace qiyuan
