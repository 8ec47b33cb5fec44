#include "eval/resnet/kernels.h"

#include <algorithm>
#include <cstring>

// The kernels keep arrays of vectors, which scalable ones cannot form. They gain from AVX-512 only
// where it has VNNI.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_AVX3)
#define HWY_WANT_AVX3_DL

// Highway compiles this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "eval/resnet/kernels.cc"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "eval/resnet/activations-inl.h"
#include "eval/resnet/products-inl.h"
#include "eval/resnet/winograd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace qiyuan::resnet::HWY_NAMESPACE {

void Grow(auto& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
}

// Scales each row to the full range of the integers.
void Quantise(const float* HWY_RESTRICT rows, int count, int channels,
              std::int16_t* HWY_RESTRICT integers, float* HWY_RESTRICT scales) {
  constexpr float kLeastSize = 1e-20F;
  for (int row = 0; row < count; ++row) {
    Floats largest = All(kLeastSize);
    for (int channel = 0; channel < channels; channel += kLanes)
      largest = hn::Max(largest, hn::Abs(Read(rows + row * channels + channel)));
    scales[row] = hn::GetLane(hn::MaxOfLanes(FloatTag(), largest)) * (1.0F / kLargestInput);
  }
  const hn::Rebind<std::int16_t, FloatTag> narrow;
  for (int row = 0; row < count; ++row) {
    const Floats factor = All(1 / scales[row]);
    for (int index = row * channels; index < (row + 1) * channels; index += kLanes) {
      hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(Read(rows + index) * factor)), narrow,
                 integers + index);
    }
  }
}

void ConvolvePoints(const Norm& norm, const Filter& filter, Planes from, Planes to, Write write,
                    Scratch& scratch) {
  constexpr int kPointsAtOnce = 12 * kRowsAtOnce;
  Grow(scratch.tile, kPointsAtOnce * filter.inputs);
  Grow(scratch.inputs, kPointsAtOnce * filter.inputs);
  Grow(scratch.input_scales, kPointsAtOnce);
  Grow(scratch.products, kPointsAtOnce * filter.outputs);
  for (int first = 0; first < from.boards * from.area(); first += kPointsAtOnce) {
    const int count = std::min(kPointsAtOnce, from.boards * from.area() - first);
    ApplyNorm(norm, from.At(first), from.stride, count, scratch.tile.data());
    Quantise(scratch.tile.data(), count, filter.inputs, scratch.inputs.data(),
             scratch.input_scales.data());
    Multiply(filter, count, scratch);
    for (int point = 0; point < count; ++point) {
      const float* products = &scratch.products[point * filter.outputs];
      for (int channel = 0; channel < filter.outputs; channel += kLanes)
        Put(Read(products + channel), to.At(first + point) + channel, write);
    }
  }
}

template <int kTile>
void ConvolveTiles(const Norm& norm, const Filter& filter, Planes from, Planes to, Write write,
                   Scratch& scratch) {
  constexpr int kTerms = SpanOf(kTile) * SpanOf(kTile);
  const int size = from.size;
  const int across = TilesAcross(size, kTile);
  const int tiles = across * across;
  const int line = (across * kTile + 2) * filter.inputs;
  const int frame = (across * kTile + 2) * line;
  Grow(scratch.board, frame);
  Grow(scratch.tile, kTerms * filter.inputs);
  Grow(scratch.inputs, from.boards * tiles * kTerms * filter.inputs);
  Grow(scratch.input_scales, from.boards * tiles * kTerms);
  Grow(scratch.products, from.boards * tiles * kTerms * filter.outputs);

  for (int board = 0; board < from.boards; ++board) {
    float* unwritten = scratch.board.data();
    for (int row = 0; row < size; ++row) {
      float* start = &scratch.board[(row + 1) * line + filter.inputs];
      std::fill(unwritten, start, 0.0F);
      ApplyNorm(norm, from.At((board * size + row) * size), from.stride, size, start);
      unwritten = start + size * filter.inputs;
    }
    std::fill(unwritten, scratch.board.data() + frame, 0.0F);
    for (int tile = 0; tile < tiles; ++tile) {
      const int corner = kTile * (tile / across * line + tile % across * filter.inputs);
      TransformInputs<kTile>(&scratch.board[corner], line, filter.inputs, scratch.tile.data());
      const int term = (board * tiles + tile) * kTerms;
      Quantise(scratch.tile.data(), kTerms, filter.inputs, &scratch.inputs[term * filter.inputs],
               &scratch.input_scales[term]);
    }
  }
  Multiply(filter, from.boards * tiles, scratch);
  for (int tile = 0; tile < from.boards * tiles; ++tile) {
    TransformOutputs<kTile>(&scratch.products[tile * kTerms * filter.outputs], filter.outputs, to,
                            tile / tiles, tile % tiles / across * kTile, tile % across * kTile,
                            write);
  }
}

void ConvolveHere(const Norm& norm, const Filter& filter, Planes from, Planes to, Write write,
                  Scratch& scratch) {
  if (filter.tile == 1) return ConvolvePoints(norm, filter, from, to, write, scratch);
  if (filter.tile == 3) return ConvolveTiles<3>(norm, filter, from, to, write, scratch);
  ConvolveTiles<4>(norm, filter, from, to, write, scratch);
}

void PoolHere(const Norm& norm, Planes from, int board, float* sums, float* maxima) {
  for (int channel = 0; channel < norm.channels; channel += kLanes) {
    const Floats scale = Read(&norm.scale[channel]);
    const Floats bias = Read(&norm.bias[channel]);
    Floats sum = All(0);
    Floats maximum = All(-1);
    for (int point = board * from.area(); point < (board + 1) * from.area(); ++point) {
      const Floats value =
          Activated(norm.activation, Read(from.At(point) + channel) * scale + bias);
      sum = sum + value;
      maximum = hn::Max(maximum, value);
    }
    Put(sum, sums + channel);
    Put(maximum, maxima + channel);
  }
}

void ActivateHere(const Norm& norm, float* values) { ApplyNorm(norm, values, 0, 1, values); }

void AddScaledHere(float* sums, const float* values, float factor, int count) {
  for (int index = 0; index < count; index += kLanes)
    Put(Read(values + index) * All(factor), sums + index, Write::kOnTop);
}

}  // namespace qiyuan::resnet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qiyuan::resnet {

HWY_EXPORT(ConvolveHere);
HWY_EXPORT(PoolHere);
HWY_EXPORT(ActivateHere);
HWY_EXPORT(AddScaledHere);

void Convolve(const Norm& norm, const Filter& filter, Planes from, Planes to, Write write,
              Scratch& scratch) {
  HWY_DYNAMIC_DISPATCH(ConvolveHere)(norm, filter, from, to, write, scratch);
}

void Pool(const Norm& norm, Planes from, int board, float* sums, float* maxima) {
  HWY_DYNAMIC_DISPATCH(PoolHere)(norm, from, board, sums, maxima);
}

void Activate(const Norm& norm, float* values) { HWY_DYNAMIC_DISPATCH(ActivateHere)(norm, values); }

void AddScaled(float* sums, const float* values, float factor, int count) {
  HWY_DYNAMIC_DISPATCH(AddScaledHere)(sums, values, factor, count);
}

}  // namespace qiyuan::resnet
#endif
