// The squares that pieces attack.
//
// Sliders use "kindergarten" look-ups: the seven inner squares of a line index a table of whole
// files or ranks, which the line then masks. That needs no PEXT, and the tables fit the cache.

#pragma once

#include <cstdint>

#include "rules/shogi/bitboard.h"
#include "rules/shogi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

struct Geometry {
  static constexpr int kRows = kSquares + 1;
  static constexpr int kNoDirection = 8;

  // A rank or a diagonal through one square.
  struct Line {
    Mask squares;
    std::uint64_t inner;   // Its squares on files 1 to 7, moved down a file to fit one word.
    std::uint64_t gather;  // Multiplies those into the top seven bits.
  };
  enum LineKind { kRank, kRising, kFalling };

  Mask reach[kPieces][kRows];  // On an empty board.
  Mask rays[kRows][kNoDirection + 1];
  Mask surroundings[kRows];
  Line lines[kRows][3];
  Mask files_seen[kFiles][128];  // By the slider's file and the line's inner squares.
  Mask ranks_seen[kRanks][128];
  std::uint8_t direction[kRows][kRows];
  std::uint8_t file[kRows];
  std::uint8_t rank[kRows];
};

extern const Geometry kGeometry;

// What the piece would attack on an empty board.
inline Bitboard Reach(Color color, Kind kind, Square from) {
  return Load(kGeometry.reach[MakePiece(color, kind)][from]);
}

inline Bitboard Neighbours(Square square) { return Reach(kBlack, kKing, square); }

// Takes in every square from which a step or a jump reaches a neighbour.
inline Bitboard Surroundings(Square square) { return Load(kGeometry.surroundings[square]); }

// From `origin` through `through` to the edge, without `origin`. Empty if they share no line.
inline Bitboard Ray(Square origin, Square through) {
  return Load(kGeometry.rays[origin][kGeometry.direction[origin][through]]);
}

inline Bitboard Between(Square one, Square other) { return Ray(one, other) & Ray(other, one); }

inline Bitboard LineAttacks(Geometry::LineKind kind, Square from, Bitboard occupied) {
  const Geometry::Line& line = kGeometry.lines[from][kind];
  const std::uint64_t blockers = static_cast<std::uint64_t>(occupied.mask() >> kRanks) & line.inner;
  return Load(kGeometry.files_seen[kGeometry.file[from]][blockers * line.gather >> 57]) &
         Load(line.squares);
}

// Whole ranks, for the caller to mask.
inline Bitboard RanksSeen(Square from, Bitboard occupied) {
  const int rank = kGeometry.rank[from];
  return Load(
      kGeometry.ranks_seen[rank][static_cast<int>(occupied.mask() >> (from - rank + 1)) & 127]);
}

inline Bitboard LanceAttacks(Color color, Square from, Bitboard occupied) {
  return RanksSeen(from, occupied) & Reach(color, kLance, from);
}

inline Bitboard BishopAttacks(Square from, Bitboard occupied) {
  return LineAttacks(Geometry::kRising, from, occupied) |
         LineAttacks(Geometry::kFalling, from, occupied);
}

inline Bitboard RookAttacks(Square from, Bitboard occupied) {
  const Bitboard file = Reach(kBlack, kLance, from) | Reach(kWhite, kLance, from);
  return LineAttacks(Geometry::kRank, from, occupied) | (RanksSeen(from, occupied) & file);
}

[[gnu::always_inline]] inline Bitboard Attacks(Color color, Kind kind, Square from,
                                               Bitboard occupied) {
  switch (kind) {
    case kLance:
      return LanceAttacks(color, from, occupied);
    case kBishop:
      return BishopAttacks(from, occupied);
    case kRook:
      return RookAttacks(from, occupied);
    case kHorse:
      return BishopAttacks(from, occupied) | Neighbours(from);
    case kDragon:
      return RookAttacks(from, occupied) | Neighbours(from);
    default:
      return Reach(color, kind, from);
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
