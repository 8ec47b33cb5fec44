// The real program, against engines that misbehave and runs that are cut short.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <uv.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "absl/strings/str_cat.h"
#include "rules/common/rng.h"
#include "tests/support/shell_fixture.h"

namespace qiyuan {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kQuick[] = " -each nodes=50 option.hash=1 ";

class CommandTest : public ShellFixture {
 protected:
  static std::string Mock(const std::string& fault) {
    return absl::StrCat(" cmd='", testing::SourcePath("tests/tools/match/command/mock_engine.sh"),
                        "' arg=", fault, " arg='", testing::ProgramPath(),
                        "' arg=alive proto=gtp ");
  }
  static std::string Against(const std::string& fault) {
    return "qiyuan match othello -engine option.player=random nodes=1 -engine name=mock" +
           Mock(fault);
  }
  bool EnginesAreGone() const { return Run("flock --wait 5 alive true").status == 0; }
};

struct Misdeed {
  const char* fault;
  const char* flags;
  const char* forfeit;
  const char* reason;
};

constexpr Misdeed kMisdeeds[] = {
    {"mute", "-startup-ms 50", "time", "is not ready"},
    {"stillborn", "", "crash", "is not ready"},
    {"hang", "st=0.01 timemargin=20", "time", "loses on time"},
    {"hang", "nodes=1 -move-ms 30", "time", "hangs"},
    {"crash", "nodes=1", "crash", "crashes: exited with status 3"},
    {"flood", "st=0.01 timemargin=20", "time", "loses on time"},
    {"endless-line", "st=0.01 timemargin=20", "time", "loses on time"},
    {"late", "tc=0.01 timemargin=20", "time", "loses on time"},
    {"illegal", "nodes=1", "illegal", "z99"},
};

TEST_F(CommandTest, EachMisdeedHasItsForfeitAndTheRunGoesOn) {
  for (const Misdeed& misdeed : kMisdeeds) {
    SCOPED_TRACE(misdeed.fault);
    const Ending ending = Run(Against(misdeed.fault) + misdeed.flags + " -rounds 1 -recover -json");
    ASSERT_EQ(ending.status, 0) << ending.errors;
    EXPECT_EQ(ending.Report()["wins"], 2);
    EXPECT_EQ(ending.Report()["forfeits"][1][misdeed.forfeit], 2);
    EXPECT_THAT(ending.errors, HasSubstr(misdeed.reason));
    EXPECT_TRUE(EnginesAreGone());
  }
}

TEST_F(CommandTest, NoiseCostsNothing) {
  const Ending ending = Run(Against("noisy") + "nodes=1 -rounds 1 -maxmoves 8 -json");
  EXPECT_EQ(ending.Report()["draws"], 2) << ending.errors;
}

TEST_F(CommandTest, WithoutRecoverACrashEndsTheRun) {
  const Ending ending = Run(Against("crash") + "nodes=1 -json");
  EXPECT_EQ(ending.status, 1);
  EXPECT_EQ(ending.Report()["games"], 1);
  EXPECT_THAT(ending.errors, HasSubstr("-recover"));
}

TEST_F(CommandTest, AnEngineThatCannotStartLeavesNoResults) {
  EXPECT_EQ(Run(Against("stillborn") + "-out run").status, 1);
  EXPECT_EQ(Run("qiyuan match othello -engine cmd=./absent -recover -out run").status, 2);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "run"));
}

TEST_F(CommandTest, CheckEngineNamesTheFaultAndKillsAnEngineThatIgnoresQuit) {
  const Ending ending = Run("qiyuan check-engine --game othello" + Mock("stubborn"));
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.output, HasSubstr("FAIL  exits when told to"));
  EXPECT_THAT(ending.output, HasSubstr("ok    plays a whole game"));
  EXPECT_TRUE(EnginesAreGone());
}

TEST_F(CommandTest, InterruptionStopsASearchAndASecondRunnerIsRefused) {
  const std::string command = "qiyuan match othello -each st=1000 option.hash=1 -out run";
  const auto first = Start(command + " 2>&1");
  ASSERT_TRUE(first->Receive().ok());
  EXPECT_THAT(Run(command).errors, HasSubstr("another runner"));
  uv_kill(first->Id(), SIGINT);
  const Ending ending = Await(*first);
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.output, HasSubstr("-config file=run"));
}

TEST_F(CommandTest, KillsAFullDiskAndShardsAllGiveTheSameGames) {
  const std::string match = absl::StrCat("qiyuan match othello -rounds 12 -maxmoves 9", kQuick);
  const Json whole = Run(match + "-json -out whole").Report();
  ASSERT_EQ(Games("whole").size(), 24U);

  EXPECT_THAT(Run("ulimit -f 3; " + match + "-quiet -out killed").errors,
              HasSubstr("cannot write"));
  Rng rng(1);
  for (int kill = 0; kill < 6; ++kill) {
    const auto runner = Start(match + "-concurrency 2 -out killed");
    runner->Receive().IgnoreError();
    std::this_thread::sleep_for(Microseconds(rng.Below(2000)));
  }
  EXPECT_EQ(Run("qiyuan match -config file=killed").status, 0);
  EXPECT_EQ(Games("killed"), Games("whole"));

  for (const int shard : {0, 1, 3}) Run(absl::StrCat(match, "--shard ", shard, "/4 -out s", shard));
  EXPECT_THAT(Run("qiyuan merge s? -out merged").errors, HasSubstr("missing: 5-6, 13-14, 21-22"));
  Run(match + "--shard 2/4 -out s2");
  EXPECT_EQ(Run("qiyuan merge s? s0 -out merged --json").Report()["counts"], whole["counts"]);
  EXPECT_EQ(Games("merged"), Games("whole"));
}

TEST_F(CommandTest, ADifferentConfigurationIsRefused) {
  const std::string match = absl::StrCat("qiyuan match othello -rounds 1 -maxmoves 6", kQuick);
  Run(match + "-out one");
  Run(match + "-srand 2 -out other");
  const std::string before = Read("one");
  for (const std::string& command : {match + "-srand 2 -out one", match + "-shard 0/2 -out one",
                                     std::string("qiyuan merge one other")}) {
    EXPECT_EQ(Run(command).status, 2) << command;
  }
  EXPECT_EQ(Read("one"), before);
}

TEST_F(CommandTest, SprtGivesOneVerdictAtAnyConcurrency) {
  const std::string match = absl::StrCat(
      "qiyuan match othello -engine -engine option.player=random -sprt elo1=150 -json", kQuick);
  const Json alone = Run(match).Report()["sprt"];
  EXPECT_EQ(alone["verdict"], "H1");
  EXPECT_EQ(Run(match + "-concurrency 3").Report()["sprt"], alone);
}

TEST_F(CommandTest, AnExternalEngineHearsOnlyItsOwnView) {
  if (!NewGame("doudizhu").ok()) GTEST_SKIP() << "needs dou dizhu";
  const Ending ending =
      Run("qiyuan match doudizhu -engine option.player=random nodes=1 -engine name=mock" +
          Mock("none") + "-rounds 1 -log file=log -out run -json");
  ASSERT_EQ(ending.Report()["games"], 6) << ending.errors;
  const auto deal = Json::parse(*Games("run").begin())["start"].get<std::string>();
  EXPECT_THAT(Read("log"), HasSubstr("> set_view"));
  EXPECT_THAT(Read("log"), Not(HasSubstr("> set_position")));
  EXPECT_THAT(Read("log"), Not(HasSubstr(deal.substr(0, deal.rfind('/', deal.find(' '))))));
}

TEST_F(CommandTest, AContestEngineMayExitAtTheEndOfEachGame) {
  if (!NewGame("junqi").ok()) GTEST_SKIP() << "needs junqi";
  std::ofstream(folder_ / "once.sh")
      << "sed -u /^END/q | '" << testing::ProgramPath() << "' junqi-contest\n";
  const Ending ending =
      Run("qiyuan match junqi -engine option.player=random nodes=1 -engine cmd=sh arg=once.sh tc=1 "
          "timemargin=5000 -rounds 1 -maxmoves 2 -concurrency 1 -json");
  EXPECT_EQ(ending.Report()["draws"], 2) << ending.errors;
  EXPECT_THAT(ending.errors, Not(HasSubstr("restarted")));
}

// Random bidders all pass one deal in 64.
TEST_F(CommandTest, AVoidDealIsDealtAgain) {
  if (!NewGame("doudizhu").ok()) GTEST_SKIP() << "needs dou dizhu";
  Run("qiyuan match doudizhu -each option.player=random nodes=1 -rounds 60 -maxmoves 1 -out run");
  EXPECT_EQ(Games("run").size(), 360U);
  EXPECT_THAT(Read("run"), Not(HasSubstr("pass pass pass")));
}

TEST_F(CommandTest, ALateJunqiPlayerLosesTurnsAndThenTheGame) {
  if (!NewGame("junqi-flip").ok()) GTEST_SKIP() << "needs junqi";
  const Ending ending =
      Run("qiyuan match junqi-flip -engine option.player=random nodes=1 -engine name=mock" +
          Mock("hang") + "st=0.01 timemargin=0 -rounds 1 -games 1 -out run -json");
  EXPECT_EQ(ending.Report()["forfeits"][1]["time"], 1) << ending.errors;
  EXPECT_THAT(Read("run"), ::testing::ContainsRegex("([a-e][0-9]+ timeout ?){4}"));
}

TEST_F(CommandTest, StatsNamesItsFigures) {
  const Json report = Run("qiyuan stats 1 1 2 --elo0 -3 --elo1 5 --json").Report();
  EXPECT_EQ(report["score"], 0.625);
  EXPECT_TRUE(report["elo95"].is_null());
  EXPECT_TRUE(report["llr_normalized"].is_number());
  EXPECT_EQ(Run("qiyuan stats 1 2 3 4").status, 2);
}

TEST_F(CommandTest, AnEngineKeepsItsProcessesWhileItsSeatsChange) {
  if (!NewGame("doudizhu").ok()) GTEST_SKIP();
  std::ofstream(folder_ / "engine.sh")
      << "echo started >>starts; exec '" << testing::ProgramPath() << "' gtp\n";
  const Ending ending = Run(
      "qiyuan match doudizhu:bidding=false -engine 'cmd=sh engine.sh' proto=gtp -engine name=other "
      "-each option.player=random nodes=1 -rounds 4");
  ASSERT_EQ(ending.status, 0) << ending.errors;
  // One to try the engine before the match, and one for each peasant.
  EXPECT_EQ(Read("starts"), "started\nstarted\nstarted\n");
}

}  // namespace
}  // namespace qiyuan
