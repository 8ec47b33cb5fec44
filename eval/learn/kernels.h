// The network's arithmetic, in the widest vectors that the processor has. Every instruction set
// gives the same numbers. Widths are multiples of Weights::kWidthStep.

#pragma once

#include <cstdint>
#include <span>

#include "eval/learn/knowledge.h"
#include "rules/common/move_list.h"

namespace qiyuan {

struct InputChanges {
  // No position of any game has more inputs on.
  static constexpr int kCapacity = 255;

  MoveList<Input, kCapacity> on;
  MoveList<Input, kCapacity> off;
};

// Adds the rows of the inputs that came on to `sums`, and takes off those of the ones that went
// off.
void UpdateSums(std::span<std::int16_t> sums, const std::int16_t* rows,
                const InputChanges& changes);

// Clips each sum, squares it, and adds them up by their weights.
std::int32_t WeighSums(std::span<const std::int16_t> sums, const std::int16_t* weights);

}  // namespace qiyuan
