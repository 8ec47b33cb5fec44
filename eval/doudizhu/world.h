#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// What every seat remembers of the moves that it has heard.
struct Memory {
  // Plays of one card, of two, and of more.
  static constexpr int kBreadths = 3;
  static constexpr int BreadthOf(Move play) { return std::min(play.size(), kBreadths) - 1; }

  struct Conduct {
    Cards played;
    Move latest_lead = {};
    // Of the enemy plays that it passed on, the lowest rank; kRanks if there was none.
    std::array<std::uint8_t, kBreadths> declined = {kRanks, kRanks, kRanks};
  };

  // The move is about to be made at the table.
  void Hear(const Table& table, Move move) {
    Conduct& conduct = seats[table.turn];
    if (table.phase == Phase::kAuction) {
      heard_auction = true;
    } else if (move.IsPlay()) {
      conduct.played += move.cards();
      if (table.Leading()) conduct.latest_lead = move;
    } else if (!table.Allied(table.turn, table.owner) && !table.to_beat.IsExplosive()) {
      std::uint8_t& lowest = conduct.declined[BreadthOf(table.to_beat)];
      lowest = std::min<Rank>(lowest, table.to_beat.rank());
    }
  }

  bool heard_auction = false;
  std::array<Conduct, kSeats> seats = {};
};

// A deal, and the memory of how it has gone.
class World : public Position {
 public:
  explicit World(const Position& position, const Memory& memory = {})
      : Position(position), memory_(memory) {}

  const Memory& memory() const { return memory_; }

  void Play(Move move) {
    memory_.Hear(table(), move);
    Position::Play(move);
  }

 private:
  Memory memory_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
