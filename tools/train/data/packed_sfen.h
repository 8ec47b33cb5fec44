// PackedSfenValue, in which shogi's data sets are published: records of 40 bytes, without a header.

#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan::train {

struct PackedSfenValue {
  static constexpr char kGame[] = "shogi";
  static constexpr int kBytes = 40;

  // Of the first record in `bytes`. Nothing unless it accounts for every piece of the set.
  static std::optional<PackedSfenValue> Unpack(absl::string_view bytes);

  std::string sfen;
  // In USI. Where a tool has moved the position on to a quiet one, it may not be legal.
  std::string move;
  int score;   // For the side to move, as is the result.
  int result;  // 1, 0 or -1.
};

}  // namespace qiyuan::train
