// No command's output destroys what cannot be made again.

#include <gmock/gmock.h>

#include "tests/support/shell_fixture.h"

namespace qiyuan {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Outputs : public ShellFixture {
 protected:
  void SetUp() override {
    if (!NewGame("shogi").ok() || !NewGame("go").ok()) GTEST_SKIP() << "needs shogi and Go";
    ShellFixture::SetUp();
  }

  void Write(const std::string& name, const std::string& text) const {
    std::ofstream(folder_ / name, std::ios::binary) << text;
  }
  void ExpectDone(const std::string& command) const {
    const Ending ending = Run("qiyuan " + command);
    EXPECT_EQ(ending.status, 0) << command << ": " << ending.errors;
  }
  void ExpectSpares(const std::string& file, const std::string& command) const {
    SCOPED_TRACE(command);
    const std::string before = Read(file);
    const Ending ending = Run("qiyuan " + command + " </dev/null");
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.errors, HasSubstr(file));
    EXPECT_EQ(Read(file), before);
  }

  const std::string match_ = "match shogi -each nodes=20 option.hash=1 -rounds 1 -maxmoves 8 ";
};

TEST_F(Outputs, APageReplacesOnlyAPage) {
  ExpectDone(match_ + "-out r.jsonl -pgnout file=g.csa");
  Write("club.html", "<!doctype html><title>Our club</title>");
  ExpectSpares("r.jsonl", "report r.jsonl --html r.jsonl");
  ExpectSpares("club.html", "rate r.jsonl --html club.html");
  ExpectSpares("g.csa", "analyze g.csa --nodes 5 --html g.csa");
  ExpectSpares("g.csa", "tables dasanqi g.csa");
  ExpectDone("report r.jsonl --html page.html");
  ExpectDone("analyze g.csa --nodes 5 --html page.html");
  ExpectDone("rate r.jsonl --html page.html");
}

TEST_F(Outputs, ARecordKeepsEveryGameAndVariation) {
  ExpectDone(match_ + "-pgnout file=g.csa");
  ExpectSpares("g.csa", "analyze g.csa --number 1 --nodes 5 --out g.csa");
  ExpectSpares("g.csa", "convert g.csa g.csa --number 2");
  ExpectSpares("g.csa", "play shogi --save g.csa");
  ExpectSpares("g.csa", "play g.csa --save g.csa");
  Write("v.sgf", "(;GM[1]SZ[9];B[ee](;W[cc])(;W[gg]))");
  ExpectSpares("v.sgf", "convert v.sgf v.sgf");
}

TEST_F(Outputs, ACommandMayBeRepeatedAndAGameResumed) {
  ExpectDone(match_ + "-pgnout file=g.csa");
  for (const char* nodes : {"5", "50"}) {
    ExpectDone("convert g.csa g.qyr");
    for (const char* out : {"review.qyr", "review.kif", "review.csa"}) {
      ExpectDone(absl::StrCat("analyze g.csa --out ", out, " --nodes ", nodes));
    }
  }
  Write("typed", "auto\n");
  for (const auto& [game, file] : {std::pair("shogi", "s.kif"), {"go:size=9", "s.sgf"}}) {
    ExpectDone(absl::StrCat("play ", game, " --time 0.01 --save ", file, " <typed"));
    const std::string first = Read(file);
    ExpectDone(absl::StrCat("play ", file, " --time 0.01 --save ", file, " <typed"));
    EXPECT_GT(Read(file).size(), first.size());
  }
}

TEST_F(Outputs, AMatchAddsToEarlierRecords) {
  ExpectDone(match_ + "-records games -event first");
  ExpectDone(match_ + "-records games -event second");
  EXPECT_THAT(Read("games/00001.kif"), HasSubstr("first"));
  EXPECT_THAT(Read("games/00001-2.kif"), HasSubstr("second"));
  Write("u.usi", "position startpos moves 7g7f");
  ExpectDone(match_ + "-pgnout file=u.usi");
  EXPECT_THAT(Read("u.usi"), StartsWith("position startpos moves 7g7f\nposition"));
  ExpectSpares("r.jsonl", match_ + "-out r.jsonl -pgnout file=./r.jsonl");
  ExpectSpares("u.usi", "match othello -each nodes=5 -pgnout file=u.usi");
}

TEST_F(Outputs, TrainingSparesWeightsThatAreNotItsOwn) {
  Write("best.qyw", "an earlier result");
  ExpectSpares("best.qyw", "train othello --dir . --games 2");
}

TEST_F(Outputs, KifKeepsANameThatShiftJisLacks) {
  Write("g.qyr", "qiyuan-record 1\ngame: shogi\nseat 0: 赵鑫鑫\n1. 7g7f seat=0\n");
  for (const std::string file : {"g.kif", "g.ki2"}) {
    ExpectDone("convert g.qyr " + file);
    EXPECT_THAT(Read(file), StartsWith("#KIF version=2.0 encoding=UTF-8\r\n"));
    EXPECT_THAT(Run("qiyuan convert " + file + " -").output, HasSubstr("赵鑫鑫"));
  }
}

}  // namespace
}  // namespace qiyuan
