#include "search/threads.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include <latch>
#include <vector>

#ifdef __linux__
#include <sched.h>

namespace qiyuan {
namespace {

int AllowedProcessors() {
  cpu_set_t allowed;
  EXPECT_EQ(sched_getaffinity(0, sizeof allowed, &allowed), 0);
  return CPU_COUNT(&allowed);
}

TEST(Threads, MayRunOnEveryProcessorThatTheirParentMay) {
  constexpr int kThreads = 3;
  const int before = AllowedProcessors();
  std::vector<int> allowed(kThreads);
  std::latch all_started(kThreads);
  RunOnThreads(kThreads, [&](int index) {
    all_started.arrive_and_wait();
    allowed[index] = AllowedProcessors();
  });
  EXPECT_THAT(allowed, ::testing::Each(before));
}

}  // namespace
}  // namespace qiyuan
#endif
