// What messages and diagrams call things.

#pragma once

#include <string>

#include "rules/xiangqi/board.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

inline constexpr const char* kSideNames[] = {"Red", "Black"};
inline constexpr const char* kKindNames[kKinds] = {"",      "soldier", "advisor", "elephant",
                                                   "horse", "cannon",  "chariot", "general"};
// FEN's letters, by piece.
inline constexpr char kPieceLetters[kPieceCodes + 1] = ".PABNCRK.pabncrk";

inline std::string PointName(Point point) {
  return {static_cast<char>('a' + FileOf(point)), static_cast<char>('0' + RankOf(point))};
}

// "Red's horse on h0"
inline std::string PieceName(Piece piece, Point point) {
  return std::string(kSideNames[SideOf(piece)]) + "'s " + kKindNames[KindOf(piece)] + " on " +
         PointName(point);
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
