// What KataGo's networks are told of a position, since model version 8.

#pragma once

#include <span>

#include "eval/go/ladders.h"
#include "eval/resnet/network.h"
#include "rules/go/position.h"
#include "search/mcts/network/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::go {

inline constexpr int kMovesOfHistory = 5;
inline constexpr int kBoardSymmetries = 8;

// Row by row from the top left, once the board is turned. The bits of a symmetry flip the rows,
// flip the columns, and then swap the two.
constexpr int CellOf(Point point, int size, int symmetry = 0) {
  const int y = (symmetry & 1) != 0 ? RowOf(point) : size - 1 - RowOf(point);
  const int x = (symmetry & 2) != 0 ? size - 1 - ColumnOf(point) : ColumnOf(point);
  return (symmetry & 4) != 0 ? x * size + y : y * size + x;
}

resnet::Inputs NetworkInputs(const Query<Position>& query, bool assumes_suicide,
                             LadderReader& ladders);

}  // namespace qiyuan::inline QIYUAN_ISA::go
