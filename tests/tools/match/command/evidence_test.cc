// A match's figures rest only on distinct games between the engines that were asked for.

#include <gmock/gmock.h>

#include "tests/support/shell_fixture.h"

namespace qiyuan {
namespace {

using ::testing::HasSubstr;
using Evidence = ShellFixture;

TEST_F(Evidence, RepeatedGamesCountOnceAndEndTheMatch) {
  const Ending ending = Run(
      "printf 'f5d6\\nf5f6\\nf5f4\\nf5d6c3\\n' > four.txt; qiyuan match othello -engine nodes=400 "
      "-engine nodes=340 -each option.hash=1 -openings file=four.txt -sprt elo0=0 elo1=10 --json "
      "-out r.jsonl");
  ASSERT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.errors, HasSubstr("only repeats itself"));
  EXPECT_EQ(ending.Report()["sprt"]["verdict"], "undecided");
  int rounds = 0;
  for (const int count : ending.Report().at("counts").get<std::vector<int>>()) rounds += count;
  EXPECT_EQ(rounds, 4);
  EXPECT_EQ(Run("qiyuan rate r.jsonl --json").Report()["ratings"][0]["rows"][0]["games"], 8);
}

TEST_F(Evidence, AMatchDoesNotResumeWithChangedFiles) {
  const std::string match =
      "qiyuan match othello -engine name=e cmd='sh engine.sh' proto=gtp -engine -each nodes=20 "
      "-rounds 1 -out r.jsonl";
  std::ofstream(folder_ / "engine.sh") << "exec '" << testing::ProgramPath() << "' gtp\n";
  ASSERT_EQ(Run(match).status, 0);
  ASSERT_EQ(Run(match).status, 0);
  std::ofstream(folder_ / "engine.sh", std::ios::app) << "# changed\n";
  EXPECT_THAT(Run(match).errors, HasSubstr("e's engine.sh has changed"));
}

TEST_F(Evidence, AMatchDoesNotStartOnAFailedGomocupOption) {
  if (!NewGame("gomoku").ok()) GTEST_SKIP() << "needs gomoku";
  const std::string match =
      absl::StrCat("qiyuan match gomoku -each nodes=20 -rounds 1 -engine -engine cmd='",
                   testing::ProgramPath(), " gomocup' ");
  const Ending ending = Run(match + "option.weights=missing.qyw");
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, HasSubstr("cannot read missing.qyw"));
  EXPECT_EQ(Run(match + "option.level=2").status, 0);
}

TEST_F(Evidence, OnlyFormatPosCountsRowsFromTheTop) {
  if (!NewGame("gomoku").ok()) GTEST_SKIP() << "needs gomoku";
  const std::string match =
      "echo h8h9j10 > o.txt; qiyuan match gomoku -each nodes=20 -rounds 1 -openings file=o.txt ";
  ASSERT_EQ(Run(match + "-out usual.jsonl").status, 0);
  ASSERT_EQ(Run(match + "format=pos -out pos.jsonl").status, 0);
  EXPECT_THAT(Read("usual.jsonl"), HasSubstr(R"("moves":"h8 h9 j10)"));
  EXPECT_THAT(Read("pos.jsonl"), HasSubstr(R"("moves":"h8 h7 j6)"));
}

using Engines = ShellFixture;

TEST_F(Engines, LeaveNoProcessBehindEvenInASessionOfItsOwn) {
  std::ofstream(folder_ / "engine.sh")
      << "(setsid flock held sleep 600 >/dev/null 2>&1 </dev/null &)\n"
      << "while flock -n held true; do sleep 0.01; done\n"
      << "exec '" << testing::ProgramPath() << "' gtp\n";
  // In one shell, since the end of the shell would kill them too.
  const Ending ending =
      Run("(qiyuan match othello -engine cmd='sh engine.sh' proto=gtp -engine -each nodes=20 "
          "-rounds 1) && flock -w 10 held true");
  EXPECT_EQ(ending.status, 0) << ending.errors;
}

}  // namespace
}  // namespace qiyuan
