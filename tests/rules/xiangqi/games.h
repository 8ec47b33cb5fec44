// Positions for the tests of xiangqi's rules and evaluation.

#pragma once

#include <vector>

#include "rules/common/text.h"
#include "rules/xiangqi/notation.h"

namespace qiyuan::xiangqi {

inline constexpr char kStart[] = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

inline absl::StatusOr<Position> Parse(absl::string_view fen) {
  return Notation::ParsePosition(GameSpec(), fen);
}

inline Position After(absl::string_view fen, absl::string_view moves = "") {
  Position position = Parse(fen).value();
  for (const absl::string_view move : Words(moves)) {
    position.Play(Notation::ParseMove(position, move).value());
  }
  return position;
}

inline Position::MoveList MovesOf(const Position& position) {
  Position::MoveList moves;
  position.GenerateMoves(moves);
  return moves;
}

// Every position of some random games.
inline std::vector<Position> RandomPositions(int games) {
  Rng rng(1);
  std::vector<Position> positions;
  for (int game = 0; game < games; ++game) {
    Position position = After(kStart);
    for (int ply = 0; ply < 200 && position.CountMoves() > 0; ++ply) {
      positions.push_back(position);
      position.Play(rng.Pick(MovesOf(position)));
    }
  }
  return positions;
}

}  // namespace qiyuan::xiangqi
