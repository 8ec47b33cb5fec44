// The arithmetic of a network, in the widest vectors that the processor has. No sum of floats
// depends on the width of a vector, so every processor gives the same bits.

#pragma once

#include <cstdint>
#include <vector>

#include "eval/resnet/filter.h"
#include "eval/resnet/model.h"

namespace qiyuan::resnet {

// Some of the channels of a batch of boards. Points follow each other, row by row.
struct Planes {
  float* At(int point) const { return first + static_cast<std::size_t>(point) * stride; }
  Planes From(int channel) const { return {first + channel, stride, size, boards}; }
  int area() const { return size * size; }

  float* first;
  int stride;
  int size;
  int boards;
};

// It grows as needed.
struct Scratch {
  AlignedVector<float> board;  // Activated, within a frame of zeroes.
  AlignedVector<float> tile;
  AlignedVector<std::int16_t> inputs;  // These three go by tile and term.
  std::vector<float> input_scales;
  AlignedVector<float> products;
};

enum class Write { kOver, kOnTop };

void Convolve(const Norm& norm, const Filter& filter, Planes from, Planes to, Write write,
              Scratch& scratch);

// For one board: each channel's sum and maximum after the norm, padded.
void Pool(const Norm& norm, Planes from, int board, float* sums, float* maxima);

void Activate(const Norm& norm, float* values);

// `count` is padded.
void AddScaled(float* sums, const float* values, float factor, int count);

}  // namespace qiyuan::resnet
