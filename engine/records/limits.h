// Each is far beyond any real record, and keeps a wrong file from using up memory or time.

#pragma once

#include <cstddef>

namespace qiyuan::records {

inline constexpr std::size_t kMostGameBytes = 16 << 20;  // Of one game, and so of one line.
inline constexpr int kMostMoves = 20'000;
inline constexpr int kMostNesting = 1'000'000;  // Some servers open a variation at every move.
inline constexpr double kMostSeconds = 1e7;     // For one move.

}  // namespace qiyuan::records
