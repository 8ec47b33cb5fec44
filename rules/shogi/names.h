// The words and letters for squares, pieces and sides.

#pragma once

#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "rules/shogi/piece.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

// By unpromoted kind.
inline constexpr absl::string_view kKindLetters = ".PLNSBRGK";
inline constexpr const char* kKindNames[] = {"",       "pawn", "lance", "knight", "silver",
                                             "bishop", "rook", "gold",  "king"};

inline const char* ColorName(Color color) { return color == kBlack ? "Black" : "White"; }

inline std::string SquareText(Square square) {
  return {static_cast<char>('1' + FileOf(square)), static_cast<char>('a' + RankOf(square))};
}

// As in SFEN: "P", "+r". An empty square is ".".
inline std::string PieceText(Piece piece) {
  const char letter = kKindLetters[Unpromoted(KindOf(piece))];
  std::string text = IsPromoted(KindOf(piece)) ? "+" : "";
  return text += ColorOf(piece) == kBlack ? letter : absl::ascii_tolower(letter);
}

// In either letter case.
inline std::optional<Kind> KindOfLetter(char letter) {
  const auto index = kKindLetters.find(absl::ascii_toupper(letter), kPawn);
  if (index == absl::string_view::npos) return std::nullopt;
  return static_cast<Kind>(index);
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
