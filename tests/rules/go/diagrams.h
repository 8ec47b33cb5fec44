#pragma once

#include "absl/strings/str_cat.h"
#include "rules/common/text.h"
#include "rules/go/notation.h"
#include "rules/go/vertex.h"

namespace qiyuan::inline QIYUAN_ISA::go {

inline GameSpec Spec(absl::string_view settings) {
  return GameSpec::Parse("go", settings, Notation::Options()).value();
}

// The size is that of the first row.
inline absl::StatusOr<Position> Parse(absl::string_view text, absl::string_view settings = "") {
  return Notation::ParsePosition(Spec(absl::StrCat("size=", text.find('/'), ",", settings)), text);
}

inline Point At(absl::string_view vertex) { return ParseVertex(vertex, kMaxSize).value(); }

inline Position After(Position position, absl::string_view moves) {
  for (const absl::string_view move : Words(moves)) {
    position.Play(Notation::ParseMove(position, move).value());
  }
  return position;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
