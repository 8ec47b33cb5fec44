// The network's arithmetic, in the widest vectors that the processor has. Every instruction set
// gives the same numbers. Widths are multiples of Weights::kWidthStep.

#pragma once

#include <cstdint>
#include <span>

#include "eval/learn/knowledge.h"

namespace qiyuan {

// Adds the rows of the inputs that came on to `sums`, and takes off those of the ones that went
// off.
void UpdateSums(std::span<std::int16_t> sums, const std::int16_t* rows, std::span<const Input> on,
                std::span<const Input> off);

// Clips each sum, squares it, and adds them up by their weights.
std::int32_t WeighSums(std::span<const std::int16_t> sums, const std::int16_t* weights);

}  // namespace qiyuan
