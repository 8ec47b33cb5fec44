#include <filesystem>

#include "engine/io/files.h"
#include "engine/player/load_config.h"
#include "gmock/gmock.h"
#include "tests/support/cause.h"
#include "tests/support/paths.h"

namespace qiyuan::testing {
namespace {

TEST(FvScale, ComesFromTheFileBesideTheNetwork) {
  const EvalOptions options = {.eval_dir = ProgramPath() + " eval", .fv_scale = 20};
  std::filesystem::create_directory(options.eval_dir);
  const auto with = [&](const char* text) {
    EXPECT_TRUE(io::WriteAtomically(options.eval_dir + "/eval_options.txt", text).ok());
    return FvScaleOf(options);
  };
  EXPECT_EQ(with("FV_SCALE 24").value_or(0), 24);
  EXPECT_EQ(with("\xEF\xBB\xBF"
                 "fv_scale = 28\r\n\r\n")
                .value_or(0),
            28);
  EXPECT_EQ(with("Hash 1\noption name FV_SCALE type spin default 40 min 1 max 128\n").value_or(0),
            40);
  EXPECT_EQ(with("Hash 1\n").value_or(0), 20);
  EXPECT_THAT(Cause(with("FV_SCALE many")), ::testing::HasSubstr("eval_options.txt"));
  std::filesystem::remove_all(options.eval_dir);
  EXPECT_EQ(FvScaleOf(options).value_or(0), 20);
}

}  // namespace
}  // namespace qiyuan::testing
