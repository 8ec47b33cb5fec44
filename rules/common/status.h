// Failing with an absl::Status.

#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

#define QIYUAN_RETURN_IF_ERROR(expression)                                                    \
  do {                                                                                        \
    if (absl::Status qiyuan_status = (expression); !qiyuan_status.ok()) return qiyuan_status; \
  } while (false)

#define QIYUAN_JOIN_AGAIN(a, b) a##b
#define QIYUAN_JOIN(a, b) QIYUAN_JOIN_AGAIN(a, b)

// QIYUAN_ASSIGN_OR_RETURN(const int size, ParseInt(word, "size", 5, 26));
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define QIYUAN_ASSIGN_OR_RETURN(target, expression)         \
  auto QIYUAN_JOIN(qiyuan_value_, __LINE__) = (expression); \
  if (!QIYUAN_JOIN(qiyuan_value_, __LINE__).ok())           \
    return QIYUAN_JOIN(qiyuan_value_, __LINE__).status();   \
  target = *std::move(QIYUAN_JOIN(qiyuan_value_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)

namespace qiyuan {

// The error for anything wrong in what a user or another program gave us.
template <typename... Pieces>
absl::Status BadInput(const Pieces&... pieces) {
  return absl::InvalidArgumentError(absl::StrCat(pieces...));
}

}  // namespace qiyuan
