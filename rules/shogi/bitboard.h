#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#ifdef __AVX2__
#include <smmintrin.h>
#endif

#include "rules/shogi/piece.h"
#include "rules/shogi/square.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// A set of squares as a number, one bit each: for tables made at compile time, and for arithmetic.
using Mask = __uint128_t;

// The same set in a vector register, where an operation is one instruction instead of two.
class Bitboard {
 public:
  Bitboard() = default;
  constexpr Bitboard(Mask mask)
      : words_{static_cast<std::uint64_t>(mask), static_cast<std::uint64_t>(mask >> 64)} {}

  std::uint64_t low() const { return words_[0]; }
  std::uint64_t high() const { return words_[1]; }
  Mask mask() const { return Mask{high()} << 64 | low(); }

  bool Meets(Bitboard other) const {
#ifdef __AVX2__
    return !_mm_testz_si128(std::bit_cast<__m128i>(words_), std::bit_cast<__m128i>(other.words_));
#else
    const Words both = words_ & other.words_;
    return (both[0] | both[1]) != 0;
#endif
  }
  friend bool operator==(Bitboard a, Bitboard b) { return !(a ^ b).Meets(a ^ b); }

  Bitboard operator~() const { return Of(~words_); }
  friend Bitboard operator&(Bitboard a, Bitboard b) { return Of(a.words_ & b.words_); }
  friend Bitboard operator|(Bitboard a, Bitboard b) { return Of(a.words_ | b.words_); }
  friend Bitboard operator^(Bitboard a, Bitboard b) { return Of(a.words_ ^ b.words_); }
  void operator&=(Bitboard other) { words_ &= other.words_; }
  void operator|=(Bitboard other) { words_ |= other.words_; }
  void operator^=(Bitboard other) { words_ ^= other.words_; }

  // By 1 to 63 bits.
  Bitboard operator<<(int bits) const {
    return Of(words_ << bits | __builtin_shufflevector(Words{}, words_, 1, 2) >> (64 - bits));
  }
  Bitboard operator>>(int bits) const {
    return Of(words_ >> bits | __builtin_shufflevector(words_, Words{}, 1, 2) << (64 - bits));
  }

 private:
  using Words [[gnu::vector_size(16)]] = std::uint64_t;

  static Bitboard Of(Words words) {
    Bitboard set;
    set.words_ = words;
    return set;
  }

  Words words_;
};

// For tables: one load, where converting may take two.
inline Bitboard Load(const Mask& mask) { return std::bit_cast<Bitboard>(mask); }

inline constexpr Mask kAllSquares = (Mask{1} << kSquares) - 1;

inline constexpr auto kBits = [] {
  std::array<Mask, kSquares + 1> bits{};
  for (Square square = 0; square < kSquares; ++square) bits[square] = Mask{1} << square;
  return bits;
}();

inline Bitboard Bit(Square square) { return Load(kBits[square]); }
inline bool Holds(Bitboard set, Square square) { return set.Meets(Bit(square)); }
inline int Count(Bitboard set) { return std::popcount(set.low()) + std::popcount(set.high()); }
inline bool HasSeveral(Bitboard set) { return (set.mask() & (set.mask() - 1)) != 0; }

// for (const Square square : Squares(set))
class Squares {
 public:
  explicit Squares(Bitboard set) : low_(set.low()), high_(set.high()) {}

  Squares begin() const { return *this; }
  static std::nullptr_t end() { return nullptr; }
  bool operator!=(std::nullptr_t /*end*/) const { return (low_ | high_) != 0; }

  // These have no branch, since which word comes next cannot be predicted.
  Square operator*() const {
    const int low = std::countr_zero(low_);
    return low + (std::countr_zero(high_) & -(low >> 6));
  }
  void operator++() {
    high_ &= high_ - (low_ == 0);
    low_ &= low_ - 1;
  }

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

// The set must not be empty.
inline Square First(Bitboard set) { return *Squares(set); }

constexpr Mask FileSquares(int file) { return Mask{0x1FF} << file * kRanks; }

// `ranks` has one bit a rank.
constexpr Mask RankSquares(unsigned ranks) { return kAllSquares / 0x1FF * ranks; }

inline constexpr auto kFarRanks = [] {
  std::array<std::array<Mask, 2>, kRanks> squares{};
  for (int count = 0; count < kRanks; ++count) {
    const unsigned ranks = (1U << count) - 1;
    squares[count] = {RankSquares(ranks), RankSquares(ranks << (kRanks - count))};
  }
  return squares;
}();

// The `count` ranks farthest from `color`.
inline Bitboard FarRanks(Color color, int count) { return Load(kFarRanks[count][color]); }

inline Bitboard Zone(Color color) { return FarRanks(color, 3); }

// Each square moved one rank away from `color`.
inline Bitboard Advanced(Color color, Bitboard squares) {
  squares &= ~FarRanks(color, 1);
  return color == kBlack ? squares >> 1 : squares << 1;
}

// The squares from which a piece could never move again.
inline Bitboard DeadSquares(Color color, Kind kind) {
  return FarRanks(color, kind == kKnight ? 2 : kind < kKnight ? 1 : 0);
}

// The files that hold none of `pawns`, of which there is at most one a file.
inline Bitboard FilesWithout(Bitboard pawns) {
  constexpr Mask kLastRank = RankSquares(1 << 8);
  const Mask unborrowed = (kLastRank - pawns.mask()) & kLastRank;
  return unborrowed | (unborrowed - (unborrowed >> 8));
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
