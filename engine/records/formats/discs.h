// What Othello's formats have in common.

#pragma once

#include <cmath>

#include "engine/records/record_builder.h"
#include "rules/common/status.h"

namespace qiyuan::records {

// Writers disagree about passes: a forced one may be left out, and one may follow the end.
inline absl::Status PlayDisc(absl::string_view move, RecordBuilder& builder) {
  if (move == "pass")
    return builder.game().Result().finished ? absl::OkStatus() : builder.Play(move);
  if (builder.game().MustPass()) QIYUAN_RETURN_IF_ERROR(builder.Play("pass"));
  return builder.Play(move);
}

inline Result ResultOfLead(double black_lead, Ending ending) {
  Result result =
      black_lead == 0 ? Result::Draw(ending) : Result::Win(black_lead > 0 ? 0 : 1, ending);
  if (ending == Ending::kOther) result.margin = std::abs(black_lead);
  return result;
}

}  // namespace qiyuan::records
