#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "rules/concepts.h"
#include "rules/xiangqi/attacks.h"
#include "rules/xiangqi/board.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// The game is drawn after this many plies without a capture.
inline constexpr int kQuietPlyLimit = 120;

class Position {
 public:
  using Move = xiangqi::Move;
  // With every piece at its freest, a side would have 119 moves.
  using MoveList = qiyuan::MoveList<Move, 120>;
  using Layout = std::array<Piece, kEndPoint>;

  struct Footprint {
    HashKey key;
    Move last_move;  // None if it cannot be part of a repetition.
    bool in_check;
  };

  // Each side must have one general, and every piece must stand where its kind can.
  Position(const Layout& layout, Seat to_move, int quiet_plies, int move_number);

  static int Seats() { return 2; }
  Seat ToMove() const { return to_move_; }
  HashKey Key() const { return key_; }

  void GenerateMoves(MoveList& moves) const { GenerateMovesTo(kWholeBoard, moves); }
  // The legal moves that end on one of `targets`.
  void GenerateMovesTo(Bitboard targets, MoveList& moves) const;
  int CountMoves() const;
  // `move` may be any pair of points.
  bool IsLegal(Move move) const;

  void Play(Move move);
  // The side to move must not be in check.
  void PassTurn();
  // Moves a piece of either side, capturing what it lands on. For questions about attacks: the
  // turn, the counters and InCheck() stay as they were.
  void Relocate(Move move);

  Outcome Result() const;
  Outcome ResultWithoutMoves() const;
  Footprint LeaveFootprint() const { return {key_, last_move_, in_check_}; }
  // Repetition, with perpetual check and perpetual chase.
  Outcome JudgePath(std::span<const Footprint> path, Judge judge) const;

  const Layout& layout() const { return layout_; }
  Piece At(Point point) const { return layout_[point]; }
  Bitboard Occupied() const { return by_kind_[kNoKind]; }
  Bitboard Pieces(Seat side) const { return by_side_[side]; }
  Bitboard Pieces(Kind kind) const { return by_kind_[kind]; }
  Bitboard Pieces(Seat side, Kind kind) const { return by_side_[side] & by_kind_[kind]; }
  // Chariots, cannons and horses.
  Bitboard Officers(Seat side) const {
    return by_side_[side] & (by_kind_[kChariot] | by_kind_[kCannon] | by_kind_[kHorse]);
  }
  Point General(Seat side) const { return generals_[side]; }
  bool InCheck() const { return in_check_; }
  int quiet_plies() const { return quiet_plies_; }
  int QuietPliesLeft() const { return kQuietPlyLimit - quiet_plies_; }
  int move_number() const { return move_number_; }

  // Where the piece on `from` could go, whatever that does to its general.
  Bitboard Reach(Point from) const;
  // The pieces of `side` that attack `point`, if only `occupied` were on the board.
  Bitboard Attackers(Seat side, Point point, Bitboard occupied) const;
  // The enemies, the facing general among them, that would check the general of `side` on `point`.
  Bitboard Checkers(Seat side, Point point, Bitboard occupied) const;
  Bitboard Checkers(Seat side) const { return Checkers(side, General(side), Occupied()); }
  // Whether a move within Reach leaves the general of the piece's own side out of check.
  bool IsSafe(Move move) const;
  // The move must be legal.
  bool GivesCheck(Move move) const;

 private:
  void Toggle(Piece piece, Point point);
  void FlipTurn();
  Outcome DrawUnlessMated(const char* reason) const;

  std::array<Bitboard, kKinds> by_kind_ = {};  // Under kNoKind, all pieces.
  std::array<Bitboard, 2> by_side_ = {};
  HashKey key_ = 0;
  int quiet_plies_;
  int move_number_;
  Layout layout_;
  std::array<std::uint8_t, 2> generals_ = {};
  Move last_move_ = {};
  std::uint8_t to_move_ = kRed;
  bool in_check_ = false;
};

static_assert(GameState<Position> && EndsWithoutMoves<Position> && CountsMoves<Position> &&
              HasPathRules<Position>);

inline Bitboard Position::Checkers(Seat side, Point point, Bitboard occupied) const {
  const Seat enemy = Opponent(side);
  const Sight sight = SightFrom(point, occupied);
  return Pieces(enemy) &
         ((sight.direct & (Pieces(kChariot) | Pieces(kGeneral))) |
          (sight.screened & Pieces(kCannon)) | (HorseOrigins(point, occupied) & Pieces(kHorse)) |
          (SoldierOrigins(enemy, point) & Pieces(kSoldier)));
}

inline bool Position::IsSafe(Move move) const {
  const Seat side = SideOf(At(move.from));
  const Point general = move.from == General(side) ? move.to : General(side);
  const Bitboard occupied = (Occupied() ^ Bit(move.from)) | Bit(move.to);
  return (Checkers(side, general, occupied) & ~Bit(move.to)) == 0;
}

inline Outcome Position::Result() const {
  if (quiet_plies_ >= kQuietPlyLimit) return DrawUnlessMated("120 plies without a capture");
  if ((Pieces(kSoldier) | Pieces(kHorse) | Pieces(kCannon) | Pieces(kChariot)) == 0) {
    return DrawUnlessMated("no piece can cross the river");
  }
  return Outcome::Ongoing();
}

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
