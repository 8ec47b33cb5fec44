// What pieces are worth where, worked out once a search from the root's view. It rests on the odds
// of hidden pieces and not on any one sample, so it steers every sample the same way.

#pragma once

#include <cstdint>

#include "rules/junqi/field.h"
#include "rules/junqi/view.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

class PieceSquareValues {
 public:
  // Without a view, pieces have their plain values everywhere.
  PieceSquareValues();
  void Compute(const View& view);

  // The piece's value, with its progress towards an enemy flag, its prey, and its safety.
  int Worth(Seat seat, Kind kind, Point point) const { return worths_[seat][kind][point]; }
  // The mean gain from attacking that piece with one of this kind.
  int ExpectedGain(Kind attacker, PieceId defender) const { return gains_[defender][attacker]; }
  // Whether the view leaves the end of that fight in real doubt.
  bool IsGamble(Kind attacker, PieceId defender) const { return Has(gambles_[defender], attacker); }
  // What it is worth to the viewer's side to start a fight now rather than later.
  int Impatience() const { return impatience_; }
  SeatSet ViewingSide() const { return viewing_side_; }

 private:
  using Map = PerPoint<std::int16_t>;

  void SetPlainValues(const Board& board, Seat seat);
  void AddGuards(const View& view, Seat seat);
  void AddSiege(const View& view, Seat seat);
  void WeighAttacks(const View& view, PieceId defender);
  void AddPrey(const View& view, Seat seat);
  void AddDanger(const View& view, Seat seat);
  int ImpatienceOf(const View& view) const;

  PerArmy<PerKind<Map>> worths_;
  PerPiece<PerKind<std::int16_t>> gains_ = {};
  PerPiece<KindSet> gambles_ = {};
  int impatience_ = 0;
  SeatSet viewing_side_ = 0;
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
