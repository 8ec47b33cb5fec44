#pragma once

#include <array>
#include <cstdint>

#include "rules/chinese_checkers/star.h"
#include "rules/concepts.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {

// All routes between two holes are one move.
struct Move {
  static constexpr Move Between(Hole from, Hole to) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
  }
  static constexpr Move Pass() { return Between(1, 1); }
  constexpr bool operator==(const Move&) const = default;

  std::uint8_t from;
  std::uint8_t to;
};

// A piece has at most six steps, and 36 other holes on its lattice.
using MoveList = qiyuan::MoveList<Move, (kDirections + 36) * kPieces>;

struct Rules {
  // The seats are spread as evenly as lets each have the goal opposite: 0, 1, 3, 4 for four.
  constexpr Corner Home(Seat seat) const { return seat * kCorners / seats; }

  int seats = 2;
  bool own_pieces_only = false;  // Otherwise any piece helps to fill a goal.
  bool transit_corners = false;  // No move may end in another seat's corner.
  bool race_at_limit = true;     // Otherwise a draw.
  int ply_limit = 0;             // 0 for none.
};

using Armies = std::array<HoleSet, kMaxSeats>;

class Position {
 public:
  using Move = chinese_checkers::Move;
  using MoveList = chinese_checkers::MoveList;

  Position(const Rules& rules, const Armies& armies, Seat turn, int plies);
  static Position Start(const Rules& rules);

  const Rules& rules() const { return rules_; }
  const HoleSet& pieces(Seat seat) const { return armies_[seat]; }
  const HoleSet& occupied() const { return occupied_; }
  Corner goal(Seat seat) const { return goals_[seat]; }
  int plies() const { return plies_; }

  int Seats() const { return rules_.seats; }
  Seat ToMove() const { return turn_; }
  HashKey Key() const;
  Outcome Result() const {
    if (winner_ != kNobody) return Outcome::Win(winner_, "goal filled");
    return rules_.ply_limit > 0 && plies_ >= rules_.ply_limit ? ResultAtLimit() : Outcome();
  }
  bool HasFilledGoal(Seat seat) const;
  // The holes in which the mover may stop, empty or not.
  HoleSet Stops() const;

  void GenerateMoves(MoveList& moves) const;
  int CountMoves() const;
  void Play(Move move);

 private:
  static constexpr Seat kNobody = -1;

  Outcome ResultAtLimit() const;

  Armies armies_;
  HoleSet occupied_;
  HashKey pieces_key_ = 0;
  Rules rules_;
  std::array<std::uint8_t, kMaxSeats> goals_ = {};
  Seat turn_;
  Seat winner_ = kNobody;
  int plies_;
};

static_assert(GameState<Position> && CountsMoves<Position>);

}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
