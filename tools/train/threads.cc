#include "tools/train/threads.h"

#include <vector>

#include "rules/common/status.h"
#include "search/threads.h"

namespace qiyuan::train {

absl::Status TryOnThreads(int count, const std::function<absl::Status(int thread)>& work) {
  std::vector<absl::Status> statuses(count);
  RunOnThreads(count, [&](int thread) { statuses[thread] = work(thread); });
  for (const absl::Status& status : statuses) QIYUAN_RETURN_IF_ERROR(status);
  return absl::OkStatus();
}

}  // namespace qiyuan::train
