#pragma once

#include <cstdint>
#include <memory>

#include "engine/interface/game.h"
#include "engine/settings/options.h"
#include "tools/cli/flags.h"

namespace qiyuan {

// Whether an operand that may be a file or a game's spec is meant as a file.
bool NamesFile(const std::string& operand);

struct PositionFlags {
  // --position and --moves. They write to this object.
  std::vector<Flag> Flags();
  absl::StatusOr<std::unique_ptr<Game>> SetUp(const std::string& spec,
                                              std::uint64_t seed = 0) const;

  std::string position = {};
  std::string moves = {};
};

// --hash and --threads.
std::vector<Flag> SearchResourceFlags(EngineOptions& options);

}  // namespace qiyuan
