// The bulk of fitting a network, in the widest vectors that the processor has. Every instruction
// set gives the same numbers. Each row is as wide as the layer, a multiple of Weights::kWidthStep.

#pragma once

#include <cstdint>
#include <span>

namespace qiyuan::train {

void AddRows(const float* rows, std::span<const std::uint16_t> inputs, std::span<float> layer);
void AddToRows(std::span<const float> layer, std::span<const std::uint16_t> inputs, float* rows);

}  // namespace qiyuan::train
