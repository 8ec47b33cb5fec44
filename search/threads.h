#pragma once

#include <functional>

namespace qiyuan {

// Runs work(0) here and work(1) to work(count - 1) on threads of their own, and waits for all.
void RunOnThreads(int count, const std::function<void(int index)>& work);

}  // namespace qiyuan
