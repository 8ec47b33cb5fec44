// libFuzzer's entry point. The environment variable QIYUAN_FUZZ names the target; without it, the
// targets are listed.

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto target = [] {
    const auto targets = qiyuan::testing::FuzzTargets();
    if (const char* name = std::getenv("QIYUAN_FUZZ")) return targets.at(name);
    for (const auto& entry : targets) std::cout << entry.first << std::endl;
    std::_Exit(0);
  }();
  target({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
