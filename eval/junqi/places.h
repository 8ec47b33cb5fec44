// Points as a seat sees them, alike on both boards and in a mirror.

#pragma once

#include <cstdlib>

#include "rules/junqi/field.h"

namespace qiyuan::inline QIYUAN_ISA::junqi {

inline constexpr int kPlacesInTerritory = 3 * (Board::kBackRow + 1);
// Its own territory, its partner's, an enemy's, and the centre.
inline constexpr int kPlaces = 3 * kPlacesInTerritory + 1;

// The point must lie in one.
inline int PlaceInTerritory(const Board& board, Point point) {
  const Board::Site& site = board.site(point);
  const Board::Site& middle = board.site(board.Home(site.territory)[2]);
  const bool lies_across = std::abs(middle.file - board.files() / 2) > 0;
  return 3 * site.row + std::abs(lies_across ? site.rank - middle.rank : site.file - middle.file);
}

// 0 for the seat itself, 1 for its partner and 2 for an enemy.
inline int RelationOf(const Field& field, Seat seat, Seat other) {
  return other == seat ? 0 : Has(field.Side(seat), other) ? 1 : 2;
}

inline int PlaceFor(const Field& field, Seat seat, Point point) {
  const Seat territory = field.board().site(point).territory;
  if (territory == Board::kNoMansLand) return kPlaces - 1;
  return RelationOf(field, seat, territory) * kPlacesInTerritory +
         PlaceInTerritory(field.board(), point);
}

}  // namespace qiyuan::inline QIYUAN_ISA::junqi
