#include "search/threads.h"

#include <thread>
#include <vector>

namespace qiyuan {

void RunOnThreads(int count, const std::function<void(int index)>& work) {
  std::vector<std::thread> helpers;
  helpers.reserve(count);
  for (int index = 1; index < count; ++index) helpers.emplace_back(work, index);
  work(0);
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace qiyuan
