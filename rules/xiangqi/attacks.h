// The points that a piece attacks, whoever stands on them.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/xiangqi/board.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// What is seen along the rank and the file from one point.
struct Sight {
  Bitboard direct;    // Up to the first piece, inclusive: a chariot's attacks.
  Bitboard screened;  // From there up to the second: a cannon's.
};

namespace internal {

struct LineSight {
  std::uint16_t direct;
  std::uint16_t screened;
};

// By place on a line of ten points, and by which of its inner eight are occupied. A rank is such
// a line with its last point cut off.
extern const std::array<std::array<LineSight, 256>, kRanks> kLineSights;

inline constexpr auto kCrosses = TabulatePoints([](Point point) {
  return Rectangle(0, 8, RankOf(point), RankOf(point)) ^
         Rectangle(FileOf(point), FileOf(point), 0, 9);
});
inline constexpr auto kNeighbourhoods = TabulatePoints([](Point point) {
  return Rectangle(FileOf(point) - 1, FileOf(point) + 1, RankOf(point) - 1, RankOf(point) + 1);
});
inline constexpr auto kLeapRanges = TabulatePoints([](Point point) {
  return Rectangle(FileOf(point) - 2, FileOf(point) + 2, RankOf(point) - 2, RankOf(point) + 2);
});

inline constexpr std::uint64_t kFiveOfFile = 0x1008040201;
inline constexpr std::uint64_t kFourOfFile = 0x8040201;

// The multiplication gathers the file's inner eight points in the top byte.
constexpr unsigned InnerFile(Bitboard occupied, int file) {
  const std::uint64_t near = RedWord(occupied) >> PointAt(file, 1) & kFourOfFile;
  const std::uint64_t far = BlackWord(occupied) >> file & kFourOfFile;
  return (near | far << 4) * 0x0101010100000000 >> 56;
}

// Lays a line's ten bits out along a file.
constexpr Bitboard SpreadOverFile(unsigned line, int file) {
  const auto spread = [](std::uint64_t five) { return five * 0x101010101 & kFiveOfFile; };
  return FromWords(spread(line & 31) << PointAt(file, 0), spread(line >> 5) << file);
}

// Numbers from 0 to 15 for the ways to occupy a point's four straight or four diagonal
// neighbours. `window` is the board shifted so that the point is bit 10.
constexpr unsigned StraightIndex(std::uint32_t window) {
  return (window >> 1 & 0x40501) * 0x10201000 >> 28;
}
constexpr unsigned DiagonalIndex(std::uint32_t window) {
  return (window & 5) | (window >> 17 & 10);
}

struct Leap {
  int blocker;  // Both relative to the point asked about.
  int target;
};

// By the index of the occupied neighbours: the leaps left open, around bit 20.
template <std::size_t kCount>
constexpr std::array<std::uint64_t, 16> TabulateLeaps(const Leap (&leaps)[kCount],
                                                      unsigned (*index_of)(std::uint32_t)) {
  std::array<std::uint64_t, 16> open{};
  for (unsigned index = 0; index < 16; ++index) {
    for (const Leap leap : leaps) {
      const bool blocked = (index & index_of(1U << (10 + leap.blocker))) != 0;
      if (!blocked) open[index] |= std::uint64_t{1} << (20 + leap.target);
    }
  }
  return open;
}

inline constexpr auto kHorseLeaps = TabulateLeaps(
    {{9, 17}, {9, 19}, {1, 11}, {1, -7}, {-9, -17}, {-9, -19}, {-1, -11}, {-1, 7}}, StraightIndex);
inline constexpr auto kHorseOrigins = TabulateLeaps(
    {{10, 19}, {10, 11}, {8, 17}, {8, 7}, {-10, -19}, {-10, -11}, {-8, -17}, {-8, -7}},
    DiagonalIndex);
inline constexpr auto kElephantLeaps =
    TabulateLeaps({{10, 20}, {8, 16}, {-10, -20}, {-8, -16}}, DiagonalIndex);

constexpr std::uint32_t Window(Bitboard occupied, Point point) { return occupied >> (point - 10); }

constexpr Bitboard PlaceLeaps(std::uint64_t leaps, Point point) {
  return Bitboard{leaps} << (point - kFirstPoint) >> 1 & kLeapRanges[point];
}

}  // namespace internal

// The other points of the rank and the file.
constexpr Bitboard Cross(Point point) { return internal::kCrosses[point]; }

// The points at most two files and two ranks away.
constexpr Bitboard LeapRange(Point point) { return internal::kLeapRanges[point]; }

constexpr Bitboard StraightNeighbours(Point point) {
  return internal::kNeighbourhoods[point] & Cross(point);
}
constexpr Bitboard DiagonalNeighbours(Point point) {
  return internal::kNeighbourhoods[point] & ~Cross(point) & ~Bit(point);
}

// The points strictly between two that share a rank or a file.
constexpr Bitboard Between(Point one, Point other) {
  const Bitboard span = Bit(std::max(one, other)) - Bit(std::min(one, other));
  return span & Cross(one) & Cross(other);
}

inline Sight SightFrom(Point point, Bitboard occupied) {
  const int file = FileOf(point);
  const int rank = RankOf(point);
  const Point rank_start = point - file;
  const auto along_file = internal::kLineSights[rank][internal::InnerFile(occupied, file)];
  const auto along_rank =
      internal::kLineSights[file][static_cast<std::uint8_t>(occupied >> (rank_start + 1))];
  const auto join = [&](unsigned file_bits, unsigned rank_bits) {
    return internal::SpreadOverFile(file_bits, file) | Bitboard{rank_bits & 511} << rank_start;
  };
  return {join(along_file.direct, along_rank.direct),
          join(along_file.screened, along_rank.screened)};
}

constexpr Bitboard HorseAttacks(Point point, Bitboard occupied) {
  const unsigned legs = internal::StraightIndex(internal::Window(occupied, point));
  return internal::PlaceLeaps(internal::kHorseLeaps[legs], point);
}

// Where a horse would attack `point` from. A leg lies beside the horse, so this is not the same
// as HorseAttacks.
constexpr Bitboard HorseOrigins(Point point, Bitboard occupied) {
  const unsigned legs = internal::DiagonalIndex(internal::Window(occupied, point));
  return internal::PlaceLeaps(internal::kHorseOrigins[legs], point);
}

// The point that blocks a horse's leap.
constexpr Point HorseLeg(Point from, Point to) {
  return PointAt(FileOf(from) + (FileOf(to) - FileOf(from)) / 2,
                 RankOf(from) + (RankOf(to) - RankOf(from)) / 2);
}

// Advisors and the general stay in the palace, and elephants in the half, that `point` is in.
constexpr Seat HalfOf(Point point) { return point / 64; }

constexpr Bitboard ElephantAttacks(Point point, Bitboard occupied) {
  const unsigned eyes = internal::DiagonalIndex(internal::Window(occupied, point));
  return internal::PlaceLeaps(internal::kElephantLeaps[eyes], point) & kHalf[HalfOf(point)];
}
constexpr Bitboard AdvisorAttacks(Point point) {
  return DiagonalNeighbours(point) & kPalace[HalfOf(point)];
}
constexpr Bitboard GeneralAttacks(Point point) {
  return StraightNeighbours(point) & kPalace[HalfOf(point)];
}

constexpr Bitboard Forward(Seat side, Bitboard set) {
  return (side == kRed ? set << kFiles : set >> kFiles) & kWholeBoard;
}
constexpr Bitboard Sideways(Bitboard set) {
  return (set & ~kLeftEdge) >> 1 | (set & ~kRightEdge) << 1;
}

constexpr Bitboard SoldierAttacks(Seat side, Bitboard soldiers) {
  return Forward(side, soldiers) | Sideways(soldiers & kHalf[Opponent(side)]);
}

namespace internal {

constexpr auto TabulateSoldierOrigins(Seat side) {
  return TabulatePoints([side](Point point) {
    return Forward(Opponent(side), Bit(point)) | Sideways(Bit(point) & kHalf[Opponent(side)]);
  });
}
inline constexpr std::array kSoldierOrigins = {TabulateSoldierOrigins(kRed),
                                               TabulateSoldierOrigins(kBlack)};

}  // namespace internal

// Where a soldier of `side` would attack `point` from.
constexpr Bitboard SoldierOrigins(Seat side, Point point) {
  return internal::kSoldierOrigins[side][point];
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
