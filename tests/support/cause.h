#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace qiyuan {

// Why something was refused, as a string that matchers take. Empty if it was not.
inline std::string Cause(const absl::Status& status) { return std::string(status.message()); }

template <typename T>
std::string Cause(const absl::StatusOr<T>& result) {
  return Cause(result.status());
}

}  // namespace qiyuan
