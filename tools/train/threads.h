#pragma once

#include <functional>

#include "absl/status/status.h"

namespace qiyuan::train {

// RunOnThreads, for work that can fail. Waits for all, and returns the lowest thread's failure.
absl::Status TryOnThreads(int count, const std::function<absl::Status(int thread)>& work);

}  // namespace qiyuan::train
