#include "eval/go/influence.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// A bit for each column, with an empty row at each end.
using Rows = std::array<std::uint32_t, kMaxSize + 2>;

// What an empty point is worth at each distance from the nearest stone.
constexpr std::array<Score, 4> kReach = {12, 9, 5, 2};
// What a stone is worth with one, two, three and more liberties.
constexpr std::array<Score, 4> kStoneValue = {0, 10, 14, kPointValue};

Rows Neighbours(const Rows& rows, const Rows& within) {
  Rows grown = {};
  for (int row = 1; row <= kMaxSize; ++row) {
    grown[row] = (rows[row] << 1 | rows[row] >> 1 | rows[row - 1] | rows[row + 1]) & within[row];
  }
  return grown;
}

// Black's lead in open points, as both colours spread over them at the same pace.
Score SpreadLead(Rows black, Rows white, Rows open) {
  Score lead = 0;
  for (const Score worth : kReach) {
    black = Neighbours(black, open);
    white = Neighbours(white, open);
    for (int row = 1; row <= kMaxSize; ++row) {
      open[row] &= ~(black[row] | white[row]);
      lead += worth * (std::popcount(black[row]) - std::popcount(white[row]));
    }
  }
  return lead;
}

}  // namespace

Score EstimateLead(const Position& position) {
  const Board& board = position.board();
  std::array<Rows, 3> rows = {};  // By colour.
  Score lead = -static_cast<Score>(position.ledger().WhiteBonus() * kPointValue);
  board.ForEachPoint([&](Point point) {
    Colour colour = board[point];
    if (board.IsInAtari(point, Opposite(position.mover()))) {
      colour = kEmpty;
    } else if (colour != kEmpty) {
      lead += SignOf(colour) * kStoneValue[std::min(board.Liberties(point), 4) - 1];
    }
    rows[colour][RowOf(point) + 1] |= 1U << ColumnOf(point);
  });
  lead += SpreadLead(rows[kBlack], rows[kWhite], rows[kEmpty]);
  return SignOf(position.mover()) * lead;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
