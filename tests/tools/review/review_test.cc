#include "tools/review/review.h"

#include <filesystem>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "engine/io/files.h"
#include "engine/records/simplify.h"
#include "gmock/gmock.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"
#include "tools/play/terminal_game.h"
#include "tools/process/command_line.h"
#include "tools/recording/game_files.h"
#include "tools/review/reports.h"

namespace qiyuan::review {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Review Reviewed(const Game& game) {
  records::Record record = records::RecordOf(game);
  record.names[0] = "<b>";
  return *ReviewGame(record, {.options = {.hash_megabytes = 2}, .limits = {.nodes = 3000}}, [] {});
}

// A fresh folder, removed after the test.
class RecordCommands : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!NewGame("shogi").ok() || !NewGame("go").ok()) GTEST_SKIP();
    std::filesystem::create_directories(folder_);
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  const std::string folder_ = ::testing::TempDir() + "qiyuan-record-commands/";
  const std::string sample_ = testing::SourcePath("tests/samples/records/bishop.kif");
};

TEST(Reviewing, FindsTheBlunderAndShowsItInEveryForm) {
  const auto game = NewGame("shogi");
  if (!game.ok()) GTEST_SKIP();
  ASSERT_TRUE((*game)->PlayAll("7g7f 3c3d 7i6h 2b8h+").ok());
  const Review review = Reviewed(**game);
  EXPECT_EQ(review.moves[0].grade(), Grade::kSound);
  EXPECT_EQ(review.moves[2].grade(), Grade::kBlunder);
  EXPECT_TRUE(review.moves[2].IsTurningPoint());
  EXPECT_EQ(review.moves[3].best->moves.front().text, "2b8h+");
  EXPECT_THAT(TableText(MoveRows(review)), HasSubstr("▲６八銀"));
  EXPECT_THAT(Annotated(review).moves[2].comment, HasSubstr("?? blunder, and a turning point"));
  EXPECT_EQ(Annotated(review).moves[2].variations.at(0).front().text,
            review.moves[2].best->moves.front().text);
  EXPECT_THAT(HtmlPage({review}),
              AllOf(HasSubstr("id='move3'"), HasSubstr("<polyline"), Not(HasSubstr("<b>"))));
}

TEST(Reviewing, JudgesAHiddenGameByWhatTheSeatKnew) {
  const auto game = NewGame("doudizhu", 1);
  if (!game.ok()) GTEST_SKIP();
  const std::unique_ptr<Game> blind = (*game)->Clone();
  ASSERT_TRUE(blind->SetView(blind->ToMove(), *blind->ViewText(blind->ToMove())).ok());
  ASSERT_TRUE((*game)->Play((*game)->LegalMoves().front()).ok());
  const Choice known =
      ReviewPosition(*blind, {.options = {.hash_megabytes = 2}, .limits = {.nodes = 3000}})
          ->front();
  const Choice best = *Reviewed(**game).moves.front().best;
  EXPECT_EQ(best.moves.front().text, known.moves.front().text);
  EXPECT_EQ(best.win_rate, known.win_rate);
}

TEST_F(RecordCommands, ConvertKeepsTheSoundGames) {
  ASSERT_TRUE(
      io::WriteAtomically(folder_ + "in", "startpos moves 7g7e\nstartpos moves 2g2f\n").ok());
  EXPECT_THAT(
      testing::OutputOf(absl::StrCat("convert ", folder_, "in ", folder_, "out.csa --json")),
      HasSubstr(R"({"written":1,"refused":1,"left_out":[]})"));
  EXPECT_EQ(LoadGame(folder_ + "out.csa")->moves.front().text, "2g2f");
}

TEST_F(RecordCommands, AnalyzeWritesAnAnnotatedRecord) {
  EXPECT_THAT(
      testing::OutputOf(absl::StrCat("analyze ", JoinCommandLine({sample_}),
                                     " --nodes 500 --hash 2 --json --out ", folder_, "out.kif")),
      HasSubstr(R"("text":"△５二金右")"));
  EXPECT_TRUE(LoadGame(folder_ + "out.kif")->moves.front().score);
}

TEST_F(RecordCommands, PlaySavesAndResumes) {
  const records::Record earlier = records::PlainGame(*LoadGame(sample_));
  std::istringstream input("save " + folder_ + "game.kif\n2b3c\nresign\n");
  std::ostringstream output;
  ASSERT_TRUE(
      TerminalGame(*records::Replay(earlier), {.people = {0, 1}, .resumed = earlier}, input, output)
          .Run()
          .ok());
  const records::Record saved = *LoadGame(folder_ + "game.kif");
  EXPECT_EQ(saved.moves.front().comment, "角道を開ける");
  EXPECT_EQ(records::PlainGame(saved).moves.back().text, "2b3c");
  EXPECT_TRUE(saved.result.WonBy(1));
}

}  // namespace
}  // namespace qiyuan::review
