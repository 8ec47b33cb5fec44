#include "engine/books/book.h"

#include <filesystem>
#include <map>

#include "absl/strings/str_replace.h"
#include "engine/io/files.h"
#include "gmock/gmock.h"
#include "tests/support/paths.h"
#include "tests/support/specs.h"

namespace qiyuan::testing {
namespace {

using ::testing::HasSubstr;

class Books : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!NewGame("shogi").ok()) GTEST_SKIP() << "needs shogi";
    session_ = NewSession("shogi", "alphabeta");
  }
  void TearDown() override { std::filesystem::remove(io::PathOf(path_)); }

  absl::Status Use(const std::string& text) {
    EXPECT_TRUE(io::WriteAtomically(path_, text).ok());
    EXPECT_TRUE(session_->SetOption("BookFile", "no_book").ok());
    return session_->SetOption("BookFile", path_);
  }
  SearchReport Search() { return session_->Search({.limits = {.nodes = 100}}).value(); }

  const std::string sample_ = io::ReadBytes(SourcePath("tests/samples/training/book.db")).value();
  const std::string path_ = ProgramPath() + " 定跡.db";
  std::unique_ptr<Session> session_;
};

TEST_F(Books, PlayTheirGoodLegalMovesAsOftenAsTheyWerePlayed) {
  ASSERT_EQ(Use(sample_), absl::OkStatus());
  std::map<std::vector<std::string>, int> lines;
  for (int trial = 0; trial < 200; ++trial) ++lines[Search().lines[0].moves];
  EXPECT_EQ(lines.size(), 2);
  EXPECT_NEAR((lines[{"7g7f", "3c3d"}]), 150, 20);
  EXPECT_NEAR(lines[{"2g2f"}], 50, 20);
  ASSERT_TRUE(session_->game().Play("9g9f").ok());
  EXPECT_GT(Search().nodes, 0);
}

TEST_F(Books, ReadAlikeHoweverTheyWereSaved) {
  ASSERT_TRUE(session_->game().PlayAll("7g7f 3c3d 8h2b+ 3a2b").ok());
  for (const char* end : {"\n", "\r\n", "\r", " \t\n\n"}) {
    std::string text = "\xEF\xBB\xBF" + absl::StrReplaceAll(sample_, {{"\n", end}});
    text.pop_back();
    ASSERT_EQ(Use(text), absl::OkStatus());
    EXPECT_EQ(Search().move(), "B*4e");
    EXPECT_EQ(Search().nodes, 0);
  }
}

TEST_F(Books, FindAPositionWithTheColoursExchanged) {
  ASSERT_EQ(Use("sfen 4k4/9/2+P6/9/9/9/9/9/3K5 b G2p 1\nG*4c 5a6a 100 1 1\n"), absl::OkStatus());
  ASSERT_EQ(session_->game().SetPosition("5k3/9/9/9/9/9/6+p2/9/4K4 w 2Pg 8"), absl::OkStatus());
  EXPECT_THAT(Search().lines[0].moves, ::testing::ElementsAre("G*6g", "5i4i"));
}

TEST_F(Books, AWrongOneIsRefusedWithItsLine) {
  EXPECT_THAT(Use(absl::StrReplaceAll(sample_, {{" 35 ", " 3x "}})).ToString(),
              HasSubstr(".db:4: the value"));
  EXPECT_THAT(Use("7g7f\n").ToString(), HasSubstr(".db:1: expected"));
  EXPECT_THAT(Use(std::string(1 << 15, 'x')).ToString(), HasSubstr("too long"));
  EXPECT_THAT(Use("").ToString(), HasSubstr("no position"));
  EXPECT_GT(Search().nodes, 0);
}

}  // namespace
}  // namespace qiyuan::testing
