#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace qiyuan {

using HashKey = std::uint64_t;

inline constexpr std::uint64_t kGoldenRatio64 = 0x9E3779B97F4A7C15;

// SplitMix64's finaliser: a bijection in which every input bit reaches every output bit.
constexpr HashKey Mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// Zobrist keys, made at compile time. Each table of a game needs a salt of its own.
template <std::size_t kCount>
constexpr std::array<HashKey, kCount> MakeKeys(std::uint64_t salt) {
  std::array<HashKey, kCount> keys{};
  std::uint64_t state = Mix(salt + 1);
  for (HashKey& key : keys) key = Mix(state += kGoldenRatio64);
  return keys;
}

}  // namespace qiyuan
