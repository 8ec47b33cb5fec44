#pragma once

#include <cstdint>

#include "rules/concepts.h"
#include "rules/othello/board.h"
#include "rules/othello/squares.h"

namespace qiyuan::inline QIYUAN_ISA::othello {

inline constexpr Seat kBlack = 0;
inline constexpr Seat kWhite = 1;

struct Move {
  static constexpr Move At(Square square) { return {static_cast<std::uint8_t>(square + 1)}; }
  static constexpr Move Pass() { return At(kSquares); }

  constexpr bool IsPass() const { return *this == Pass(); }
  // kSquares for a pass.
  constexpr Square square() const { return code - 1; }
  bool operator==(const Move&) const = default;

  std::uint8_t code;
};

class Position {
 public:
  using Move = othello::Move;
  using MoveList = qiyuan::MoveList<Move, kSquares>;

  Position(Bitboard black, Bitboard white, Seat to_move)
      : board_(to_move == kBlack ? Board{black, white} : Board{white, black}), to_move_(to_move) {}

  static constexpr int Seats() { return 2; }
  Seat ToMove() const { return to_move_; }
  HashKey Key() const { return board_.Key() + to_move_; }
  const Board& board() const { return board_; }
  Bitboard Discs(Seat seat) const { return seat == to_move_ ? board_.own : board_.foe; }

  void GenerateMoves(MoveList& moves) const {
    Bitboard squares = board_.Moves();
    if (squares == 0 && OpponentCanMove()) moves.Add(Move::Pass());
    Move* next = moves.end();
    moves.Resize(moves.size() + Count(squares));
    while (squares != 0) *next++ = Move::At(PopFirst(squares));
  }

  int CountMoves() const {
    const Bitboard squares = board_.Moves();
    if (squares != 0) [[likely]] {
      return Count(squares);
    }
    return OpponentCanMove() ? 1 : 0;
  }

  void Play(Move move) {
    board_ = move.IsPass() ? board_.Passed() : board_.After(move.square());
    to_move_ ^= 1;
  }

  Outcome Result() const { return board_.IsFinished() ? FinalResult() : Outcome::Ongoing(); }
  // The lead of `seat` at the end of the game, and its share of the 64 squares.
  int Margin(Seat seat) const { return (seat == to_move_ ? 1 : -1) * board_.FinalMargin(); }
  int Points(Seat seat) const { return (kSquares + Margin(seat)) / 2; }

 private:
  bool OpponentCanMove() const { return board_.Passed().Moves() != 0; }

  Outcome FinalResult() const {
    const int margin = Margin(kBlack);
    if (margin == 0) return Outcome::Draw("equal discs");
    const bool wiped_out = board_.own == 0 || board_.foe == 0;
    return Outcome::Win(margin > 0 ? kBlack : kWhite, wiped_out ? "wipe-out" : "more discs");
  }

  Board board_;
  Seat to_move_;
};

static_assert(GameState<Position> && CountsMoves<Position> && HasPoints<Position>);

}  // namespace qiyuan::inline QIYUAN_ISA::othello
