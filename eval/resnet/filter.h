// A convolution made ready for the kernels.
//
// A 3x3 one is done by Winograd's minimal filtering (Lavin and Gray, 2016): the board is cut into
// tiles, and each tile is transformed so that the convolution becomes one matrix product for each
// of its terms. Those products are in 16-bit integers, which take half the time and memory of
// floats and give the same sums on every processor.

#pragma once

#include <cstdint>
#include <vector>

#include "eval/resnet/model.h"
#include "search/memory.h"

namespace qiyuan::resnet {

// Inputs are scaled up to this, and each output's weights so that their sum fits 32 bits.
inline constexpr int kLargestInput = (1 << 13) - 1;

// Tiles of 4 interpolate at 0, at ± each of these, and at infinity. That magnifies rounding errors
// far less than the usual ±1 and ±2 do (Barabasz and others, 2020).
inline constexpr float kNearPoint = 2.0F / 3;
inline constexpr float kFarPoint = 1.5F;

template <typename T>
using AlignedVector = std::vector<T, HugePageAllocator<T>>;

// The width of the transformed tile.
constexpr int SpanOf(int tile) { return tile == 1 ? 1 : tile + 2; }
constexpr int TilesAcross(int size, int tile) { return (size + tile - 1) / tile; }
// 3 or 4, whichever covers a board of that size with fewer products.
constexpr int BestTile(int size) {
  return TilesAcross(size, 3) * SpanOf(3) <= TilesAcross(size, 4) * SpanOf(4) ? 3 : 4;
}

struct Filter {
  // A convolution of width 1 gets tiles of 1, whatever is asked.
  Filter(const Convolution& convolution, int wanted_tile);

  int terms() const { return SpanOf(tile) * SpanOf(tile); }

  int tile;
  int inputs;  // Both are padded.
  int outputs;
  // By term, group of kChannelStep outputs, pair of inputs, output, and input of the pair.
  AlignedVector<std::int16_t> weights;
  std::vector<float> scales;  // By term and output.
};

}  // namespace qiyuan::resnet
