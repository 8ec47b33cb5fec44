#pragma once

#include <cstdint>
#include <memory>

#include "engine/interface/game.h"
#include "tools/cli/flags.h"

namespace qiyuan {

// Whether an operand that may be a file or a game's spec is meant as a file.
bool NamesFile(const std::string& operand);

// Adds --position and --moves to a command whose first operand is a game.
Usage WithPositionFlags(Usage usage);

// That game, set up as the two flags say.
absl::StatusOr<std::unique_ptr<Game>> GameFromFlags(const ParsedFlags& flags,
                                                    std::uint64_t seed = 0);

}  // namespace qiyuan
