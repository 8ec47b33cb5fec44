// Finds what a move changed by comparing two boards.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace qiyuan {

// A bit for each of sixteen bytes that differs.
inline std::uint64_t DifferingBytes(const void* one, const void* other) {
#ifdef __SSE2__
  const auto load = [](const void* bytes) {
    return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
  };
  return _mm_movemask_epi8(_mm_cmpeq_epi8(load(one), load(other))) ^ 0xFFFF;
#else
  std::uint64_t bits = 0;
  for (int byte = 0; byte < 16; ++byte) {
    bits |= (static_cast<const char*>(one)[byte] != static_cast<const char*>(other)[byte]) << byte;
  }
  return bits;
#endif
}

// Calls `visit` with each place at which two boards of one-byte pieces differ.
template <typename Piece, std::size_t kSize>
requires(sizeof(Piece) == 1) void ForEachDifference(const std::array<Piece, kSize>& one,
                                                    const std::array<Piece, kSize>& other,
                                                    auto visit) {
  constexpr std::size_t kStep = 16;
  static_assert(kSize >= kStep);
  std::array<std::uint64_t, (kSize + 63) / 64> places = {};
#pragma GCC unroll 8
  for (std::size_t start = 0; start < kSize; start += kStep) {
    // The last step overlaps the one before it.
    const std::size_t from = std::min(start, kSize - kStep);
    places[start / 64] |= DifferingBytes(&one[from], &other[from]) >> (start - from) << start % 64;
  }
  for (std::size_t word = 0; word < places.size(); ++word) {
    for (std::uint64_t rest = places[word]; rest != 0; rest &= rest - 1) {
      visit(static_cast<int>(64 * word) + std::countr_zero(rest));
    }
  }
}

}  // namespace qiyuan
