// Whole games against other programs that speak plain GTP, through `qiyuan match`.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "absl/strings/str_cat.h"
#include "engine/interface/game.h"
#include "tests/support/program.h"

namespace qiyuan {
namespace {

void ExpectCleanRound(const std::string& spec, const std::string& peer) {
  if (!NewGame(spec).ok()) GTEST_SKIP() << "built without " << spec;
  const std::string output = testing::OutputOf(absl::StrCat(
      "match ", spec, " -engine name=qiyuan option.hash=1 nodes=300 -engine cmd=", peer,
      " proto=gtp st=30 -rounds 1 -srand 1 --json"));
  ASSERT_TRUE(nlohmann::json::accept(output)) << "could not run " << peer;
  const auto report = nlohmann::json::parse(output);
  EXPECT_EQ(report["games"], 2);
  for (const nlohmann::json& forfeits : report["forfeits"]) {
    EXPECT_EQ(forfeits, nlohmann::json({{"time", 0}, {"illegal", 0}, {"crash", 0}}));
  }
}

TEST(PlainGtpEngines, GnuGoPlaysWholeGames) {
  ExpectCleanRound(
      "go:size=5,komi=0.5",
      "/usr/games/gnugo 'args=--mode gtp --level 0 --max-level 0 --seed 1 --chinese-rules "
      "--positional-superko'");
}

TEST(PlainGtpEngines, GRhinoPlaysWholeGamesFromBothStarts) {
  ExpectCleanRound("othello", "/usr/games/gtp-rhino 'args=-l 1 -b 0'");
  ExpectCleanRound("othello:start=parallel", "/usr/games/gtp-rhino 'args=-l 1 -b 0'");
}

}  // namespace
}  // namespace qiyuan
