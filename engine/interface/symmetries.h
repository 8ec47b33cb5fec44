// Symmetries of boards whose cells are listed row by row, for GameInfo::Books.

#pragma once

#include <vector>

namespace qiyuan {

using Symmetries = std::vector<std::vector<int>>;

Symmetries SquareSymmetries(int cells);
// Left and right exchanged, on a board whose rows are so long.
Symmetries MirrorSymmetries(const std::vector<int>& row_lengths);

}  // namespace qiyuan
