#pragma once

#include <array>

#include "absl/strings/string_view.h"
#include "rules/dasanqi/grid.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// By bit number.
inline constexpr std::array<absl::string_view, kPointCount> kPointNames = {
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",  // The outer ring,
    "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",  // the middle ring
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4",  // and the inner ring.
};

constexpr absl::string_view NameOf(Points point) { return kPointNames.at(IndexOf(point)); }

// The point in that column and row, as in its name; none if the lines do not meet there.
constexpr Points PointAt(char column, char row) {
  for (int index = 0; index < kPointCount; ++index) {
    if (kPointNames[index][0] == column && kPointNames[index][1] == row) return Points{1} << index;
  }
  return 0;
}

// Row by row from the top, as in positions and diagrams.
inline constexpr std::array<Points, kPointCount> kReadingOrder = [] {
  std::array<Points, kPointCount> points{};
  int next = 0;
  for (char row = '7'; row >= '1'; --row) {
    for (char column = 'a'; column <= 'g'; ++column) {
      if (const Points point = PointAt(column, row); point != 0) points[next++] = point;
    }
  }
  return points;
}();

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
