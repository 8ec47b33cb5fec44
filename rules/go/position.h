#pragma once

#include <cstdint>
#include <span>

#include "rules/concepts.h"
#include "rules/go/board.h"
#include "rules/go/counting.h"

namespace qiyuan::inline QIYUAN_ISA::go {

struct Move {
  static constexpr Move At(Point point) { return {static_cast<std::uint16_t>(point)}; }
  bool operator==(const Move&) const = default;

  std::uint16_t point;
};

inline constexpr Move kPass = {1};  // A point of the frame.

// Whose move it is, and what the last moves leave behind for the rules.
struct Turn {
  Colour colour = kBlack;
  Point ko = kNoPoint;  // Where the mover may not retake.
  int passes = 0;       // In a row; two end the game.
};

// Black is seat 0. Simple ko is part of the position; superko is a ban by the path.
class Position {
 public:
  using Move = go::Move;
  using MoveList = qiyuan::MoveList<Move, kMaxArea + 1>;
  using Footprint = HashKey;  // The colouring, and who is to move if that matters.

  Position(const Board& board, const Ledger& ledger, const Turn& turn)
      : board_(board), ledger_(ledger), turn_(turn) {}

  const Board& board() const { return board_; }
  const Ledger& ledger() const { return ledger_; }
  const Turn& turn() const { return turn_; }
  Colour mover() const { return turn_.colour; }
  // The latest stones played, or kNoPoint. They guide the choice of moves and decide no rule.
  Point last() const { return last_; }
  Point before_last() const { return before_last_; }

  static int Seats() { return 2; }
  Seat ToMove() const { return SeatOf(mover()); }
  HashKey Key() const;

  // Of an empty point, leaving superko and suicide aside.
  bool IsLegal(Point point) const { return point != turn_.ko && !board_.IsSuicide(point, mover()); }
  bool IsAllowedSuicide(Point point) const {
    return ledger_.allows_suicide && board_.IsSuicide(point, mover()) &&
           CountSides(board_.Around(point), mover()) > 0;
  }
  void GenerateMoves(MoveList& moves) const;
  void Play(Move move);

  bool IsOver() const { return turn_.passes >= 2; }
  Outcome Result() const { return IsOver() ? ResultOfCount() : Outcome::Ongoing(); }
  // These count the board as it stands, with every stone alive.
  double Points(Seat seat) const { return ledger_.Count(board_)[seat]; }
  float Lead(Colour colour) const;
  // Counting those that have been captured. It is what a lead in area has over one in territory.
  int BlackLeadInStonesPlayed() const;

  Footprint LeaveFootprint() const { return FootprintOf(board_.key(), mover()); }
  Outcome JudgePath(std::span<const Footprint> path, Judge /*judge*/) const {
    const bool is_void = ledger_.ko_rule == KoRule::kSimple && IsThirdInCycle(path);
    return is_void ? Outcome::Draw("no result: endless cycle") : Outcome::Ongoing();
  }
  const char* PathBan(std::span<const Footprint> path, Move move) const {
    // Only a suicide, or a point that has held a stone before, can bring an earlier colouring back.
    const bool may_repeat =
        board_.WasVacated(move.point) || (move != kPass && IsAllowedSuicide(move.point));
    return may_repeat && Repeats(path, move.point) ? "superko" : nullptr;
  }

 private:
  Footprint FootprintOf(HashKey colouring, Colour mover) const {
    const bool tells_mover = ledger_.ko_rule != KoRule::kPositional && mover == kWhite;
    return tells_mover ? ~colouring : colouring;
  }
  static bool IsThirdInCycle(std::span<const Footprint> path);
  Outcome ResultOfCount() const;
  bool Repeats(std::span<const Footprint> path, Point point) const;

  Board board_;
  Ledger ledger_;
  Turn turn_;
  Point last_ = kNoPoint;
  Point before_last_ = kNoPoint;
};

static_assert(GameState<Position> && HasPoints<Position> && HasPathBans<Position>);

}  // namespace qiyuan::inline QIYUAN_ISA::go
