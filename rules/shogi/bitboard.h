#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "rules/shogi/piece.h"
#include "rules/shogi/square.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// A set of squares, one bit each.
using Bitboard = __uint128_t;

inline constexpr Bitboard kAllSquares = (Bitboard{1} << kSquares) - 1;

// Loading a bit is faster than shifting one across two words.
inline constexpr auto kBits = [] {
  std::array<Bitboard, kSquares + 1> bits{};
  for (Square square = 0; square < kSquares; ++square) bits[square] = Bitboard{1} << square;
  return bits;
}();

constexpr Bitboard Bit(Square square) { return kBits[square]; }
constexpr bool Holds(Bitboard set, Square square) { return (set & Bit(square)) != 0; }
constexpr bool HasSeveral(Bitboard set) { return (set & (set - 1)) != 0; }

constexpr int Count(Bitboard set) {
  return std::popcount(static_cast<std::uint64_t>(set)) +
         std::popcount(static_cast<std::uint64_t>(set >> 64));
}

// The set must not be empty.
constexpr Square First(Bitboard set) {
  const int low = std::countr_zero(static_cast<std::uint64_t>(set));
  const int high = std::countr_zero(static_cast<std::uint64_t>(set >> 64));
  return low + (high & -(low >> 6));  // No branch: which word it is cannot be predicted.
}

// for (const Square square : Squares(set))
class Squares {
 public:
  explicit constexpr Squares(Bitboard set) : left_(set) {}

  constexpr Squares begin() const { return *this; }
  static constexpr Squares end() { return Squares(0); }
  constexpr Square operator*() const { return First(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  friend constexpr bool operator==(Squares, Squares) = default;

 private:
  Bitboard left_;
};

constexpr Bitboard FileSquares(int file) { return Bitboard{0x1FF} << file * kRanks; }

// `ranks` has one bit a rank.
constexpr Bitboard RankSquares(unsigned ranks) { return kAllSquares / 0x1FF * ranks; }

// The `count` ranks farthest from `color`.
constexpr Bitboard FarRanks(Color color, int count) {
  const unsigned ranks = (1U << count) - 1;
  return color == kBlack ? RankSquares(ranks) : RankSquares(ranks << (kRanks - count));
}

constexpr Bitboard Zone(Color color) { return FarRanks(color, 3); }

// Each square moved one rank away from `color`.
constexpr Bitboard Advanced(Color color, Bitboard squares) {
  squares &= ~FarRanks(color, 1);
  return color == kBlack ? squares >> 1 : squares << 1;
}

// The squares from which a piece could never move again.
constexpr Bitboard DeadSquares(Color color, Kind kind) {
  if (kind > kKnight) return 0;
  return kind == kKnight ? FarRanks(color, 2) : FarRanks(color, 1);
}

// The files that hold none of `pawns`, of which there is at most one a file.
constexpr Bitboard FilesWithout(Bitboard pawns) {
  constexpr Bitboard kLastRank = RankSquares(1 << 8);
  const Bitboard unborrowed = (kLastRank - pawns) & kLastRank;
  return unborrowed | (unborrowed - (unborrowed >> 8));
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
