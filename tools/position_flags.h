#pragma once

#include <cstdint>
#include <memory>

#include "engine/game.h"
#include "tools/flags.h"

namespace qiyuan {

// Adds --position and --moves to a command whose first operand is a game.
Usage WithPositionFlags(Usage usage);

// That game, set up as the two flags say.
absl::StatusOr<std::unique_ptr<Game>> GameFromFlags(const ParsedFlags& flags,
                                                    std::uint64_t seed = 0);

}  // namespace qiyuan
