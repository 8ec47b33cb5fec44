// The network's arithmetic, in the widest vectors that the processor has. Every instruction set
// gives the same numbers.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "eval/learn/network_weights.h"

namespace qiyuan {

// One view's first layer, before it is clipped.
using Sums = std::span<const std::int16_t>;

// Sets `sums` to those at `before`, plus the rows of the inputs that came on, less those of the
// ones that went off.
void UpdateSums(const std::int16_t* before, std::span<std::int16_t> sums, const std::int16_t* rows,
                std::span<const Input> on, std::span<const Input> off);

// Clips each sum, squares it, and adds them up by their weights.
std::int64_t WeighSums(Sums sums, const std::int16_t* weights);

// The output of the dense layers, which the network must have. With one view, `waiter` is null.
std::int32_t Propagate(const NetworkWeights& network, const std::int16_t* mover,
                       const std::int16_t* waiter, int bucket);

// The logit of each move by the policy head, which the network must have.
void RateMoves(const NetworkWeights& network, const std::int16_t* mover,
               std::span<const MoveOutputs> moves, int* logits);

struct PointChange {
  int point;
  PointInputs off;
  PointInputs on;
};

// These two serve PointViews, whose members they are given.
void UpdatePoints(const NetworkWeights& network, std::span<const PointChange> changes,
                  std::int16_t* points, std::int16_t* totals, std::int16_t* sums);
void RatePoints(const NetworkWeights& network, const std::array<Sums, 2>& views,
                const std::int16_t* points, int mover, std::span<const int> wanted, int* logits);

}  // namespace qiyuan
