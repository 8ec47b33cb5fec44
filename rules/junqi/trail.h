// What every seat has seen the pieces do.

#pragma once

#include <array>
#include <cstdint>

#include "rules/common/move_list.h"
#include "rules/junqi/field.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

// The kinds that a piece may have, from no more than where it stands.
KindSet KindsByPlace(const Field& field, PieceId piece);

// A victor is a piece that has won a fight, and a sleeper one that may be a mine or the flag.
enum Deed : std::uint8_t {
  kMoved,
  kWonFight,
  kAttackedStranger,
  kAttackedVictor,
  kAttackedSleeper,
  kNearedStranger,
  kNearedVictor,
  kLeftStranger,
  kLeftVictor,
  kJoinedVictor,  // Of its own side.
  kEnteredCamp,
  kInvaded,
  kDeeds,
};

struct Conduct {
  static constexpr int kMostCounted = 3;

  bool IsVictor() const { return deeds[kWonFight] > 0; }

  KindSet kinds = kAnyKind;  // By its first place and its moves; not by its fights.
  Point origin = kNowhere;
  std::array<std::uint8_t, kDeeds> deeds = {};  // How often.
};

class Trail {
 public:
  struct Duel {
    PieceId attacker;
    PieceId defender;
    Fight fight;
  };

  const Conduct& ConductOf(PieceId piece) const { return conducts_[piece]; }
  const auto& duels() const { return duels_; }
  Move LatestMove(Seat seat) const { return latest_moves_[seat]; }

  // Starts the record of an army, as it now stands.
  void Introduce(const Field& field, Seat owner);
  // The move is about to be made on the field.
  void Record(const Field& field, Move move, Fight fight);

 private:
  void Count(PieceId piece, Deed deed);
  void CountNeighbours(const Field& field, Move move);

  PerPiece<Conduct> conducts_ = {};
  MoveList<Duel, kMaxArmies* kArmySize> duels_ = {};  // Each costs a piece.
  PerArmy<Move> latest_moves_ = {};
};

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
