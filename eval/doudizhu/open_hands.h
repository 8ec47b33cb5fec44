#pragma once

#include <vector>

#include "rules/doudizhu/position.h"

namespace qiyuan::inline QIYUAN_ISA::doudizhu {

// Who wins a deal of few cards if every hand is seen. It is light enough for playouts to ask,
// where the shared proof search is made for one hard question.
class OpenHands {
 public:
  static int CardsLeft(const Table& table) {
    return table.sizes[0] + table.sizes[1] + table.sizes[2];
  }

  // In the card play. The deal may be over.
  bool Wins(const Position& position, Seat seat) {
    return LandlordWins(position) == (seat == position.table().landlord);
  }
  // `favourite` if it wins or nothing does, and otherwise a move that wins.
  Move Improve(const Position& position, Move favourite);

 private:
  bool LandlordWins(const Position& position);
  bool WinsBy(Position position, Move move);
  Move FindWin(const Position& position);

  // Keys, whose lowest bit is replaced by whether the landlord wins.
  std::vector<HashKey> known_;
};

}  // namespace qiyuan::inline QIYUAN_ISA::doudizhu
