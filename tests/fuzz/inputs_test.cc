// The fuzzers' seeds, and every input on which they once found a fault.

#include <filesystem>

#include "engine/io/files.h"
#include "gtest/gtest.h"
#include "tests/fuzz/targets.h"
#include "tests/support/paths.h"

namespace qiyuan::testing {
namespace {

TEST(FuzzInputs, BreakNoPromise) {
  for (const auto& [name, target] : FuzzTargets()) {
    int inputs = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(SourcePath("tests/fuzz/inputs/" + name))) {
      target(io::ReadBytes(file.path().string()).value());
      ++inputs;
    }
    EXPECT_GT(inputs, 0) << name;
  }
}

}  // namespace
}  // namespace qiyuan::testing
