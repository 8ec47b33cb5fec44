#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "rules/options.h"
#include "search/control.h"

namespace qiyuan {

enum class PlayerKind { kAuto, kAlphaBeta, kMcts, kRandom, kGreedy, kRule };

inline constexpr int kFullStrength = 10;

// The value of the option `network` that uses the built-in one even where playouts are stronger.
inline constexpr char kBuiltInNetwork[] = "builtin";

// What the search is done with. These belong to one game, and an empty text means the built-in.
struct EvalOptions {
  bool operator==(const EvalOptions&) const = default;

  std::string weights = {};
  std::string network = {};
  std::string tuning = {};
  std::string tables = {};
  std::string eval_dir = {};
  int fv_scale = 16;
};

// The same under every protocol.
struct EngineOptions {
  // Names and values in any letter case. A refusal changes nothing.
  absl::Status Set(absl::string_view name, absl::string_view value);
  // For protocols that announce their options.
  static const std::vector<OptionSpec>& Specs();

  PlayerKind player = PlayerKind::kAuto;
  int threads = 1;
  int hash_megabytes = 64;
  int multipv = 1;
  std::uint64_t seed = 0;
  int level = kFullStrength;
  Milliseconds lag{30};  // Kept back from the clock for the move to reach the referee.
  EvalOptions eval = {};
  std::string book_file = {};
};

}  // namespace qiyuan
