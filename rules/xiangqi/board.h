// Points, pieces, moves and sets of points.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "rules/outcome.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

inline constexpr Seat kRed = 0;
inline constexpr Seat kBlack = 1;
constexpr Seat Opponent(Seat side) { return side ^ 1; }

inline constexpr int kFiles = 9;
inline constexpr int kRanks = 10;

// Points are numbered along the ranks from Red's left, starting at 19. That centres the board in
// 128 bits: the river runs between the two 64-bit words, and 127 - point turns the board round.
using Point = int;
inline constexpr Point kFirstPoint = 19;
inline constexpr Point kEndPoint = kFirstPoint + kFiles * kRanks;

constexpr Point PointAt(int file, int rank) { return kFirstPoint + rank * kFiles + file; }
constexpr int FileOf(Point point) { return static_cast<unsigned>(point - kFirstPoint) % kFiles; }
constexpr int RankOf(Point point) { return static_cast<unsigned>(point - kFirstPoint) / kFiles; }
// The point as `side` sees it from its own end of the board.
constexpr Point SeenBy(Seat side, Point point) { return side == kRed ? point : 127 - point; }

// In rising order of worth.
enum Kind : std::uint8_t {
  kNoKind,
  kSoldier,
  kAdvisor,
  kElephant,
  kHorse,
  kCannon,
  kChariot,
  kGeneral
};
inline constexpr int kKinds = 8;

enum Piece : std::uint8_t { kNoPiece };
inline constexpr int kPieceCodes = 2 * kKinds;

constexpr Piece PieceOf(Seat side, Kind kind) { return static_cast<Piece>(side * kKinds + kind); }
constexpr Kind KindOf(Piece piece) { return static_cast<Kind>(piece % kKinds); }
constexpr Seat SideOf(Piece piece) { return piece / kKinds; }

struct Move {
  std::uint8_t from;
  std::uint8_t to;

  static constexpr Move Between(Point from, Point to) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
  }
  friend constexpr bool operator==(Move, Move) = default;
};

using Bitboard = __uint128_t;

constexpr std::uint64_t RedWord(Bitboard set) { return static_cast<std::uint64_t>(set); }
constexpr std::uint64_t BlackWord(Bitboard set) { return static_cast<std::uint64_t>(set >> 64); }
constexpr Bitboard FromWords(std::uint64_t red, std::uint64_t black) {
  return Bitboard{black} << 64 | red;
}

// A table of `value_at(point)`, indexed by point.
template <typename Function>
constexpr auto TabulatePoints(Function value_at) {
  std::array<decltype(value_at(kFirstPoint)), kEndPoint> table{};
  for (Point point = kFirstPoint; point < kEndPoint; ++point) table[point] = value_at(point);
  return table;
}

// A load is faster than a 128-bit shift.
inline constexpr auto kBits = TabulatePoints([](Point point) { return Bitboard{1} << point; });

constexpr Bitboard Bit(Point point) { return kBits[point]; }
constexpr bool Has(Bitboard set, Point point) { return (set & Bit(point)) != 0; }
constexpr int Count(Bitboard set) {
  return std::popcount(RedWord(set)) + std::popcount(BlackWord(set));
}
// The set must not be empty.
constexpr Point First(Bitboard set) {
  return RedWord(set) != 0 ? std::countr_zero(RedWord(set)) : 64 + std::countr_zero(BlackWord(set));
}

// for (const Point point : PointsOf(set)) ...
class PointsOf {
 public:
  explicit constexpr PointsOf(Bitboard set) : rest_(set) {}

  constexpr PointsOf begin() const { return *this; }
  constexpr PointsOf end() const { return PointsOf(0); }
  constexpr Point operator*() const { return First(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const PointsOf&) const = default;

 private:
  Bitboard rest_;
};

// Both limits are included, and whatever lies off the board is left out.
constexpr Bitboard Rectangle(int first_file, int last_file, int first_rank, int last_rank) {
  Bitboard set = 0;
  for (int rank = first_rank; rank <= last_rank; ++rank) {
    for (int file = first_file; file <= last_file; ++file) {
      if (file >= 0 && file < kFiles && rank >= 0 && rank < kRanks) set |= Bit(PointAt(file, rank));
    }
  }
  return set;
}

inline constexpr Bitboard kWholeBoard = Rectangle(0, 8, 0, 9);
inline constexpr Bitboard kLeftEdge = Rectangle(0, 0, 0, 9);
inline constexpr Bitboard kRightEdge = Rectangle(8, 8, 0, 9);
inline constexpr Bitboard kHalf[] = {Rectangle(0, 8, 0, 4), Rectangle(0, 8, 5, 9)};
inline constexpr Bitboard kPalace[] = {Rectangle(3, 5, 0, 2), Rectangle(3, 5, 7, 9)};

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
