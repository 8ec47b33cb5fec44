#pragma once

#include "rules/concepts.h"
#include "rules/doudizhu/move.h"
#include "rules/doudizhu/table.h"
#include "rules/doudizhu/view.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

class Position {
 public:
  using Move = doudizhu::Move;
  using MoveList = doudizhu::MoveList;
  using View = doudizhu::View;

  // `face_down` is the kitty until the landlord takes it.
  Position(const Table& table, const Hands& hands, Cards face_down)
      : table_(table), hands_(hands), face_down_(face_down) {}
  // A shuffled pack, before the auction. `options` is a table that has only its options set.
  static Position Deal(const Table& options, Rng& rng);

  const Table& table() const { return table_; }
  const Hands& hands() const { return hands_; }
  Cards face_down() const { return face_down_; }
  Cards MoverHand() const { return hands_[table_.turn]; }

  static int Seats() { return kSeats; }
  Seat ToMove() const { return table_.turn; }
  bool Allied(Seat one, Seat other) const { return table_.Allied(one, other); }
  // Covers what decides who wins, not by how many points.
  HashKey Key() const;
  Outcome Result() const { return table_.Result(); }
  double Points(Seat seat) const;
  View ViewFor(Seat seat) const;

  void GenerateMoves(MoveList& moves) const;
  void Play(Move move) {
    if (table_.phase == Phase::kAuction) return Call(move.stake());
    hands_[table_.turn] -= move.cards();
    table_.PassOrPlay(move);
  }

 private:
  void Call(int bid);

  Table table_;
  Hands hands_;
  Cards face_down_;
};

static_assert(GameState<Position> && HasTeams<Position> && HasPoints<Position> &&
              HasSecrets<Position>);
static_assert(MayHideNothing<View>);

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
