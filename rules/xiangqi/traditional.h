// The notation of books and players, in Chinese (炮二平五) or in WXF's letters (C2=5): a piece, its
// file or its place among its like, a direction and a number. Each side counts files from its own
// right.

#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "rules/xiangqi/position.h"

namespace qiyuan::inline QIYUAN_ISA::xiangqi {

// The move that the text describes. It may be illegal, so that the caller can say why.
absl::StatusOr<Move> ReadTraditionalMove(const Position& position, absl::string_view text);

}  // namespace qiyuan::inline QIYUAN_ISA::xiangqi
