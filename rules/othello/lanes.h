#pragma once

#include <array>
#include <cstdint>
#include <functional>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "rules/othello/squares.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

using Quad = std::array<Bitboard, 4>;

// Four bitboards that are worked on at once: one for each axis of the board, so that all
// directions cost as much as one. Comparisons give all ones in the lanes where they hold.
#ifdef __AVX2__

class Lanes {
 public:
  explicit Lanes(Bitboard each) : bits_(_mm256_set1_epi64x(static_cast<std::int64_t>(each))) {}
  explicit Lanes(const Quad& quad)
      : bits_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(quad.data()))) {}

  Lanes operator&(Lanes other) const { return Lanes(_mm256_and_si256(bits_, other.bits_)); }
  Lanes operator|(Lanes other) const { return Lanes(_mm256_or_si256(bits_, other.bits_)); }
  Lanes operator^(Lanes other) const { return Lanes(_mm256_xor_si256(bits_, other.bits_)); }
  Lanes operator+(Lanes other) const { return Lanes(_mm256_add_epi64(bits_, other.bits_)); }
  Lanes operator<<(Lanes steps) const { return Lanes(_mm256_sllv_epi64(bits_, steps.bits_)); }
  Lanes operator>>(Lanes steps) const { return Lanes(_mm256_srlv_epi64(bits_, steps.bits_)); }
  Lanes Without(Lanes other) const { return Lanes(_mm256_andnot_si256(other.bits_, bits_)); }
  Lanes IsEmpty() const { return Lanes(_mm256_cmpeq_epi64(bits_, _mm256_setzero_si256())); }
  // Neither may have its highest bit set.
  Lanes Exceeds(Lanes other) const { return Lanes(_mm256_cmpgt_epi64(bits_, other.bits_)); }

  Bitboard Union() const {
    const __m128i two =
        _mm_or_si128(_mm256_castsi256_si128(bits_), _mm256_extracti128_si256(bits_, 1));
    return _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two)));
  }

 private:
  explicit Lanes(__m256i bits) : bits_(bits) {}

  __m256i bits_;
};

#else

class Lanes {
 public:
  explicit Lanes(Bitboard each) : bits_{each, each, each, each} {}
  explicit Lanes(const Quad& quad) : bits_(quad) {}

  Lanes operator&(Lanes other) const { return Zip(other, std::bit_and()); }
  Lanes operator|(Lanes other) const { return Zip(other, std::bit_or()); }
  Lanes operator^(Lanes other) const { return Zip(other, std::bit_xor()); }
  Lanes operator+(Lanes other) const { return Zip(other, std::plus()); }
  Lanes operator<<(Lanes steps) const {
    return Zip(steps, [](Bitboard bits, Bitboard step) { return bits << step; });
  }
  Lanes operator>>(Lanes steps) const {
    return Zip(steps, [](Bitboard bits, Bitboard step) { return bits >> step; });
  }
  Lanes Without(Lanes other) const {
    return Zip(other, [](Bitboard kept, Bitboard dropped) { return kept & ~dropped; });
  }
  Lanes IsEmpty() const { return Lanes(Bitboard{1}).Exceeds(*this); }
  Lanes Exceeds(Lanes other) const {
    return Zip(other, [](Bitboard left, Bitboard right) { return -Bitboard{left > right}; });
  }

  Bitboard Union() const { return bits_[0] | bits_[1] | bits_[2] | bits_[3]; }

 private:
  Lanes Zip(Lanes other, auto combine) const {
    return Lanes(Quad{combine(bits_[0], other.bits_[0]), combine(bits_[1], other.bits_[1]),
                      combine(bits_[2], other.bits_[2]), combine(bits_[3], other.bits_[3])});
  }

  Quad bits_;
};

#endif

}  // namespace qiyuan::inline QIYUAN_ISA::othello
