// The inputs that all of shogi's networks have, numbered as in the standard nn.bin: each piece on
// its square or at its place in a hand, as one side sees it.

#pragma once

#include <algorithm>
#include <array>

#include "eval/learn/differences.h"
#include "eval/learn/network.h"
#include "eval/shogi/placement.h"
#include "rules/shogi/position.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {

inline constexpr int kPieceInputs = 1548;  // Without the kings, which come last.
inline constexpr int kStandardInputs = kPieceInputs + 2 * kSquares;

inline constexpr Input kFirstOnBoard[kKinds] = {
    0, 90, 252, 414, 576, 900, 1224, 738, kPieceInputs, 738, 738, 738, 738, 1062, 1386};
// The viewer's, and the other side's.
inline constexpr Input kFirstInHand[2][kGold + 1] = {{0, 1, 39, 49, 59, 79, 85, 69},
                                                     {0, 20, 44, 54, 64, 82, 88, 74}};

constexpr Input BoardInput(Color viewer, Piece piece, Square square) {
  return kFirstOnBoard[KindOf(piece)] + (ColorOf(piece) != viewer) * kSquares +
         SeenBy(viewer, square);
}

// Of the piece that is held on top of `others` of its kind.
constexpr Input HandInput(Color viewer, Color holder, Kind kind, int others) {
  return kFirstInHand[holder != viewer][kind] + others;
}

// The pieces that one side's view holds, as of the last position that it was shown.
class Viewpoint {
 public:
  // `add_piece(piece, square, inputs)` lists the inputs of a piece on the board. With `by_king`, as
  // in HalfKP, the kings have none.
  void Show(const Position& position, Color viewer, bool by_king, InputChanges& changes,
            auto add_piece) {
    const Setup& now = position.setup();
    const auto counts = [&](Piece piece) {
      return piece != kNoPiece && !(by_king && KindOf(piece) == kKing);
    };
    ForEachDifference(board_, now.board, [&](Square square) {
      if (counts(board_[square])) add_piece(board_[square], square, changes.off);
      if (counts(now.board[square])) add_piece(now.board[square], square, changes.on);
      on_ += counts(now.board[square]) - counts(board_[square]);
    });
    for (const Color holder : {kBlack, kWhite}) {
      hands_[holder].ForEachDifference(now.hands[holder], [&](Kind kind) {
        const int before = hands_[holder].Count(kind);
        const int after = now.hands[holder].Count(kind);
        for (int others = std::min(before, after); others < std::max(before, after); ++others) {
          (after > before ? changes.on : changes.off).Add(HandInput(viewer, holder, kind, others));
        }
        on_ += after - before;
      });
    }
    // Each piece that is out of the game counts as the first input.
    const int wanted = by_king ? kPiecesInSet - 2 : kPiecesInSet;
    for (; on_ < wanted; ++on_) changes.on.Add(0);
    for (; on_ > wanted; --on_) changes.off.Add(0);
    board_ = now.board;
    hands_ = now.hands;
  }

 private:
  static constexpr int kPiecesInSet = 40;

  std::array<Piece, kSquares> board_ = {};
  std::array<Hand, 2> hands_ = {};
  int on_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
