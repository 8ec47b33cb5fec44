// Whole games of xiangqi against another program, through `qiyuan match`.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/program.h"

namespace qiyuan {
namespace {

class FairyStockfish : public ::testing::TestWithParam<const char*> {};

TEST_P(FairyStockfish, PlaysWholeGamesWithoutAForfeit) {
  const std::string output =
      testing::OutputOf(absl::StrCat("match xiangqi -engine name=qiyuan option.hash=1 nodes=2000 "
                                     "-engine cmd=fairy-stockfish depth=2 proto=",
                                     GetParam(), " -rounds 1 -srand 1 --json"));
  ASSERT_TRUE(nlohmann::json::accept(output)) << "is Debian's fairy-stockfish installed?";
  const auto report = nlohmann::json::parse(output);
  EXPECT_EQ(report["games"], 2);
  const nlohmann::json none = {{"time", 0}, {"illegal", 0}, {"crash", 0}};
  EXPECT_EQ(report["forfeits"], nlohmann::json::array({none, none}));
}

INSTANTIATE_TEST_SUITE_P(Protocols, FairyStockfish, ::testing::Values("ucci", "uci"));

}  // namespace
}  // namespace qiyuan
