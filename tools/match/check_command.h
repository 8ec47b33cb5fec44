#pragma once

#include "absl/status/status.h"
#include "tools/cli/command.h"

namespace qiyuan {

// `qiyuan check-engine`, which fastchess's users also know as `qiyuan match --compliance`.
absl::Status RunEngineCheck(const Arguments& arguments);

}  // namespace qiyuan
