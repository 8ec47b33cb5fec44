#pragma once

#include <algorithm>
#include <ctime>

namespace qiyuan {

// Speeds are by the process's CPU time, which other work on the machine disturbs least.
class CpuTimer {
 public:
  // Never zero, so that it can divide.
  double Seconds() const {
    return static_cast<double>(std::max<std::clock_t>(std::clock() - start_, 1)) / CLOCKS_PER_SEC;
  }

 private:
  std::clock_t start_ = std::clock();
};

}  // namespace qiyuan
