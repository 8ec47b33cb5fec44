// What every seat can see of a game with deployed armies: where the pieces stand and whose they
// are, but not their kinds. A position and a view each add their own knowledge of the kinds.

#pragma once

#include <array>
#include <cstdint>

#include "rules/junqi/board.h"
#include "rules/junqi/piece.h"
#include "rules/outcome.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

enum class Openness : std::uint8_t { kHidden, kOpen, kTeam };

struct Rules {
  int seats = 2;
  Openness open = Openness::kHidden;
  bool teams = false;
  int limit = 70;    // Plies without a fight that draw; 0 for no limit.
  int timeouts = 5;  // The timeout that loses.

  // The sides that each side plays against.
  int Rivals() const { return teams ? 1 : seats - 1; }
};

// A piece keeps its number for the whole game: its seat, and its slot in that seat's army. Slots
// follow from where pieces first stood, so they tell nothing of kinds.
using PieceId = std::uint8_t;
inline constexpr int kSlotBits = 5;
inline constexpr PieceId kNoPiece = kMaxArmies << kSlotBits;

constexpr PieceId PieceOf(Seat seat, int slot) { return seat << kSlotBits | slot; }
// kMaxArmies for kNoPiece.
constexpr Seat OwnerOf(PieceId piece) { return piece >> kSlotBits; }
constexpr int SlotOf(PieceId piece) { return piece & ((1 << kSlotBits) - 1); }

template <typename T>
using PerPiece = std::array<T, kNoPiece>;
template <typename T>
using PerArmy = std::array<T, kMaxArmies>;

using SlotSet = std::uint32_t;  // One bit a slot.
using SeatSet = unsigned;       // One bit a seat.
using Kinds = PerPiece<Kind>;

inline constexpr SlotSet kWholeArmy = (1U << kArmySize) - 1;

class Field {
 public:
  // Enough for three engineers that reach every rail, and 18 other pieces on junctions.
  using MoveList = qiyuan::MoveList<Move, 640>;

  struct Turn {
    Seat seat = 0;
    bool deploying = true;
    int clock = 0;  // Plies since the last fight.
    PerArmy<std::uint8_t> timeouts = {};
  };

  // An empty board.
  Field(const Rules& rules, const Turn& turn);

  const Board& board() const { return *board_; }
  const Rules& rules() const { return rules_; }
  const Turn& turn() const { return turn_; }
  Seat ToMove() const { return turn_.seat; }

  PieceId At(Point point) const { return pieces_[point]; }
  bool IsEmpty(Point point) const { return pieces_[point] == kNoPiece; }
  // kNowhere once it has left the board.
  Point PointOf(PieceId piece) const { return points_[piece]; }
  SlotSet Army(Seat seat) const { return armies_[seat]; }
  // The seats that have pieces.
  SeatSet SeatsIn() const { return seats_in_; }
  SeatSet Side(Seat seat) const { return rules_.teams ? 0b0101U << seat % 2 : 1U << seat; }
  SeatSet Enemies(Seat seat) const { return seats_in_ & ~Side(seat); }
  // Whether `viewer` sees the kinds of all of `owner`'s pieces.
  bool Shows(Seat owner, Seat viewer) const;

  // At most one side is left.
  bool IsDecided() const {
    return !turn_.deploying && (seats_in_ == 0 || Enemies(*Members(seats_in_)) == 0);
  }
  // `reason` is given if the game is decided.
  Outcome Result(const char* reason) const {
    if (IsDecided()) {
      return Outcome::SharedWin(seats_in_ == 0 ? 0 : Side(*Members(seats_in_)), reason);
    }
    const bool stalled = rules_.limit != 0 && turn_.clock >= rules_.limit;
    return stalled ? Outcome::Draw("too long without a fight") : Outcome::Ongoing();
  }

  bool MayEnter(Seat seat, Point point) const {
    return IsEmpty(point) || (Has(Enemies(seat), OwnerOf(At(point))) && !board_->IsCamp(point));
  }
  // Whether the piece would have a move if it were of a kind that moves.
  bool HasRoom(PieceId piece) const;
  // Those of the seat's pieces that stand outside any headquarters, and those that have room.
  SlotSet Unconfined(Seat seat) const;
  SlotSet Unblocked(Seat seat) const;

  template <typename Visit>
  void ForEachReach(Point from, bool engineer, Visit visit) const {
    board_->ForEachReach(
        from, engineer, [this](Point point) { return IsEmpty(point); }, visit);
  }
  bool Reaches(Move move, bool engineer) const {
    return board_->Reaches(move, engineer, [this](Point point) { return IsEmpty(point); });
  }

  void Put(PieceId piece, Point point);
  // Fills the mover's territory and passes the turn.
  void Deploy();
  // These two leave the turn where it is, as seats may go out first.
  void Resolve(Move move, Fight fight);
  // Returns whether that timeout loses.
  bool CountTimeout();
  // Puts seats out, with all their pieces.
  void Withdraw(SeatSet seats);
  // To the next seat still in.
  void PassTurn();

 private:
  void Remove(PieceId piece);

  const Board* board_;
  Rules rules_;
  Turn turn_;
  SeatSet seats_in_ = 0;
  PerArmy<SlotSet> armies_ = {};
  PerPiece<Point> points_ = {};
  PerPoint<PieceId> pieces_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
