#pragma once

#include <cstdint>
#include <istream>
#include <ostream>
#include <vector>

#include "absl/status/status.h"
#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// Writes one line a game: each move with the mover's score, as `7g7f:35`, or bare if it was random.
absl::Status PlayGames(std::uint64_t seed, int games, int nodes, std::ostream& out);

struct Sample {
  Position position;
  Move move;
  float win_rate;  // For the side to move, judged by what followed.
};

// Appends the quiet positions of what PlayGames wrote.
absl::Status ReadSamples(std::istream& in, std::vector<Sample>& samples);

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
