#include "search/threads.h"

#include <thread>
#include <vector>

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#endif

namespace qiyuan {
namespace {

// A scheduler that packs work may start a thread on its parent's processor and take 10 ms or more
// to part them, which is all of a short search. After the move the helper may run anywhere again.
// This is only a hint, so failures are ignored.
void MoveOffThisProcessor([[maybe_unused]] std::thread& helper) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(helper.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(helper.native_handle(), sizeof allowed, &allowed);
#endif
}

}  // namespace

void RunOnThreads(int count, const std::function<void(int index)>& work) {
  std::vector<std::thread> helpers;
  helpers.reserve(count);
  for (int index = 1; index < count; ++index) {
    MoveOffThisProcessor(helpers.emplace_back(work, index));
  }
  work(0);
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace qiyuan
