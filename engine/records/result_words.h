#pragma once

#include "absl/strings/string_view.h"
#include "engine/records/record.h"

namespace qiyuan::records {

// A result in Chinese, Japanese, Korean or English: 黑中盘胜, 红先和, 白3目半勝ち, 흑 불계승,
// "White wins by resignation". `black` is Black's seat, and Red or White has the other. Unfinished
// if the words name none.
Result ResultInWords(absl::string_view text, Seat black);

}  // namespace qiyuan::records
