// Each is far beyond any real record, and keeps a wrong file from using up memory or time.

#pragma once

#include <cstddef>

namespace qiyuan::records {

inline constexpr std::size_t kMostGameBytes = 16 << 20;      // Of one game, and so of one line.
inline constexpr std::size_t kMostLibraryBytes = 512 << 20;  // Of a file that is read whole.
inline constexpr int kMostMoves = 20'000;                    // In one line.
inline constexpr int kMostNodes = 1'000'000;
inline constexpr int kMostVariationDepth = 300;  // Side lines of side lines.
inline constexpr int kMostNesting = 1'000'000;   // Some servers open a variation at every move.
inline constexpr double kMostSeconds = 1e7;      // For one move.

}  // namespace qiyuan::records
