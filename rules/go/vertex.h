// The names of points: A1 at the bottom left, and no column I.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "rules/go/point.h"

namespace qiyuan::inline QIYUAN_ISA::go {

inline constexpr absl::string_view kColumnLetters = "ABCDEFGHJKLMNOPQRST";

inline std::string VertexText(Point point) {
  return absl::StrCat(kColumnLetters.substr(ColumnOf(point), 1), RowOf(point) + 1);
}

inline absl::StatusOr<Point> ParseVertex(absl::string_view text, int size) {
  if (text.size() >= 2 && absl::ascii_isdigit(text[1])) {
    const auto column = kColumnLetters.substr(0, size).find(absl::ascii_toupper(text[0]));
    int row = 0;
    if (column != absl::string_view::npos && absl::SimpleAtoi(text.substr(1), &row) && row >= 1 &&
        row <= size) {
      return PointAt(static_cast<int>(column), row - 1);
    }
  }
  return BadInput(Quoted(text), " is not a point from A1 to ",
                  VertexText(PointAt(size - 1, size - 1)), " (there is no column I)");
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
