// libFuzzer's entry point. The environment variable QIYUAN_FUZZ names the target.

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto target = [] {
    const char* name = std::getenv("QIYUAN_FUZZ");
    return qiyuan::testing::FuzzTargets().at(name != nullptr ? name : "records");
  }();
  target({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
