// Positions for the tests of shogi's rules and evaluation.

#pragma once

#include <functional>
#include <string>

#include "rules/shogi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr const char* kStart =
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
inline constexpr const char* kMatsuri =
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
inline constexpr const char* kMateProblem = "7nl/7k1/6ppp/9/9/9/9/9/9 b RBGSNLPrb3g3s2n2l14p 1";
// Black may declare with 28 points.
inline constexpr const char* kImpasse =
    "1+S4+R2/1K2+B3+P/2+SS+PG1+P+R/5s3/4G3G/9/9/9/+p7k b GN4Pb3n4l10p 1";

inline absl::StatusOr<Position> TryPosition(absl::string_view sfen,
                                            absl::string_view options = "") {
  return Notation::ParsePosition(GameSpec::Parse("shogi", options, Notation::Options()).value(),
                                 sfen);
}

inline Position FromSfen(absl::string_view sfen, absl::string_view options = "") {
  return TryPosition(sfen, options).value();
}

inline Move MoveIn(const Position& position, absl::string_view text) {
  return Notation::ParseMove(position, text).value();
}

inline MoveList LegalMoves(const Position& position) {
  MoveList moves;
  position.GenerateMoves(moves);
  return moves;
}

// Visits each position of some seeded random games.
template <typename Board>
void PlayRandomGames(int games, const std::function<void(const Board&)>& visit) {
  Rng rng(1);
  for (int game = 0; game < games; ++game) {
    Board board(FromSfen(std::array{kStart, kMatsuri, kMateProblem}[game % 3]));
    for (int ply = 0; ply < 150 && board.CountMoves() > 0; ++ply) {
      visit(board);
      board.Play(rng.Pick(LegalMoves(board)));
    }
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
