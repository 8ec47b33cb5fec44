// The fuzzers' seeds, and every input on which they once found a fault.

#include <filesystem>

#include "engine/io/files.h"
#include "gtest/gtest.h"
#include "tests/fuzz/targets.h"
#include "tests/support/paths.h"

namespace qiyuan::testing {
namespace {

TEST(FuzzInputs, BreakNoPromise) {
  int inputs = 0;
  for (const auto& [name, target] : FuzzTargets()) {
    // Every reader of records gets the files of all.
    const std::string folder = name.starts_with("record-") ? "record-any" : name;
    std::error_code none_there;
    for (const auto& file : std::filesystem::directory_iterator(
             SourcePath("tests/fuzz/inputs/" + folder), none_there)) {
      target(io::ReadBytes(file.path().string()).value());
      ++inputs;
    }
  }
  EXPECT_GT(inputs, 100);
}

}  // namespace
}  // namespace qiyuan::testing
