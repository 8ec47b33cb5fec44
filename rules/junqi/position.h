// The whole state of `junqi` or `junqi4`.

#pragma once

#include <variant>

#include "rules/concepts.h"
#include "rules/junqi/deployment.h"
#include "rules/junqi/field.h"
#include "rules/junqi/view.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// Deployments are too many to list, so they are not moves.
using Action = std::variant<Move, Deployment>;

class Position {
 public:
  using Move = junqi::Move;
  using MoveList = Field::MoveList;
  using View = junqi::View;

  Position(const Field& field, const Kinds& kinds);

  const Field& field() const { return field_; }
  const Kinds& kinds() const { return kinds_; }
  // The point must hold a piece.
  Kind KindAt(Point point) const { return kinds_[field_.At(point)]; }
  // The seat's officers and bombs outside any headquarters.
  SlotSet Mobile(Seat seat) const { return field_.Army(seat) & mobile_[seat]; }
  // Where the seat's flag lies open to all, or kNowhere while its commander lives.
  Point ShownFlag(Seat seat) const;
  Fight FightAfter(Move move) const {
    return field_.IsEmpty(move.to) ? Fight::kNone : FightOf(KindAt(move.from), KindAt(move.to));
  }

  int Seats() const { return field_.rules().seats; }
  Seat ToMove() const { return field_.ToMove(); }
  bool Allied(Seat one, Seat other) const { return Has(field_.Side(one), other); }
  HashKey Key() const;
  Outcome Result() const { return field_.Result(ending_); }
  View ViewFor(Seat seat) const;

  // Visits each move of the seat to move, whether or not the game is over.
  template <typename Visit>
  void ForEachMove(Visit visit) const {
    for (const int slot : Members(Mobile(ToMove()))) {
      const PieceId piece = PieceOf(ToMove(), slot);
      const Point from = field_.PointOf(piece);
      field_.ForEachReach(from, kinds_[piece] == kEngineer, [&](Point to) {
        if (field_.MayEnter(ToMove(), to)) visit(Move{from, to});
      });
    }
  }
  // None while the seats deploy.
  void GenerateMoves(MoveList& moves) const;

  // Also takes kTimeout.
  void Play(Move move);
  void Play(const Action& action);

 private:
  void Enlist(Seat seat);
  void ToggleKey(PieceId piece);
  void Advance(Move move);
  void Eliminate(SeatSet seats, const char* reason);
  void EliminateImmobile();
  bool HasMove() const;
  void PassTurn();

  Field field_;
  Kinds kinds_;
  PerArmy<SlotSet> mobile_ = {};  // Fallen pieces are not cleared.
  PerArmy<HashKey> army_keys_ = {};
  const char* ending_ = "at most one side is left";  // Why a seat last went out.
};

static_assert(GameState<Position> && HasTeams<Position> && HasSecrets<Position>);
static_assert(MayHideNothing<View>);

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
