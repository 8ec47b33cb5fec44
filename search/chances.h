#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "rules/common/rng.h"

namespace qiyuan {

// Turns logits into chances.
inline void Softmax(std::span<float> numbers, float temperature = 1) {
  const float top = std::ranges::max(numbers);
  float total = 0;
  for (float& number : numbers) total += number = std::exp((number - top) / temperature);
  for (float& number : numbers) number /= total;
}

inline int DrawByChances(std::span<const float> chances, Rng& rng) {
  auto left = static_cast<float>(rng.Unit());
  int index = 0;
  for (; index + 1 < std::ssize(chances) && left >= chances[index]; ++index) left -= chances[index];
  return index;
}

}  // namespace qiyuan
