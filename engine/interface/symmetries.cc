#include "engine/interface/symmetries.h"

#include <cmath>
#include <utility>

namespace qiyuan {

Symmetries SquareSymmetries(int cells) {
  const int size = static_cast<int>(std::lround(std::sqrt(cells)));
  Symmetries symmetries(8);
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    for (int cell = 0; cell < cells; ++cell) {
      int row = (symmetry & 1) != 0 ? size - 1 - cell / size : cell / size;
      int column = (symmetry & 2) != 0 ? size - 1 - cell % size : cell % size;
      if ((symmetry & 4) != 0) std::swap(row, column);
      symmetries[symmetry].push_back(row * size + column);
    }
  }
  return symmetries;
}

Symmetries MirrorSymmetries(const std::vector<int>& row_lengths) {
  Symmetries symmetries(2);
  int first = 0;
  for (const int length : row_lengths) {
    for (int cell = 0; cell < length; ++cell) {
      symmetries[0].push_back(first + cell);
      symmetries[1].push_back(first + length - 1 - cell);
    }
    first += length;
  }
  return symmetries;
}

}  // namespace qiyuan
