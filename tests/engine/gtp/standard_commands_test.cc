#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/protocol/gtp/clocks.h"
#include "engine/protocol/protocol.h"
#include "gmock/gmock.h"
#include "rules/common/text.h"

namespace qiyuan::gtp {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::StartsWith;

// Each side has a dead stone in the other's territory, and White is ahead without them.
constexpr char kFinished[] =
    "boardsize 7; komi 0.5; set_position ..XO.../..XO.../O.XOOO./..XO..X/XXXO.../..XOOOO/..XO... X";

// The engine, kept from one exchange to the next. A low level limits its searches by nodes.
class Engine : public ::testing::Test {
 protected:
  void Start(const std::string& game) {
    if (!NewGame(game).ok()) GTEST_SKIP() << "built without " << game;
    protocol_ = FindProtocol("gtp").value()->new_engine(game, output_).value();
    Do("set_option hash 4; set_option level 6");
  }

  // The replies to commands that are separated by semicolons.
  std::vector<std::string> Replies(absl::string_view commands) {
    for (const absl::string_view line : absl::StrSplit(commands, ';')) protocol_->Handle(line);
    protocol_->EndOfInput();
    const std::string text = stream_.str();
    stream_.str("");
    EXPECT_THAT(text, EndsWith("\n\n"));
    return absl::StrSplit(text, "\n\n", absl::SkipEmpty());
  }
  std::string Reply(absl::string_view command) { return Replies(command).back(); }
  // Every command must work. Returns the text of the last reply.
  std::string Do(absl::string_view commands) {
    const std::vector<std::string> replies = Replies(commands);
    for (const std::string& reply : replies) EXPECT_THAT(reply, StartsWith("=")) << commands;
    return std::string(absl::StripPrefix(replies.back(), "= "));
  }

 private:
  std::ostringstream stream_;
  Output output_{stream_};
  std::unique_ptr<Protocol> protocol_;
};

class GtpGo : public Engine {
 protected:
  void SetUp() override { Start("go"); }

  std::string Load(const std::string& record, const std::string& move_number = "") {
    const std::string name = ::testing::UnitTest::GetInstance()->current_test_info()->name();
    const std::string path = ::testing::TempDir() + name + ".sgf";
    std::ofstream(path) << record;
    std::string reply = Reply("loadsgf " + path + " " + move_number);
    std::filesystem::remove(path);
    return reply;
  }
};

class GtpOthello : public Engine {
 protected:
  void SetUp() override { Start("othello"); }
};
class GtpGomoku : public Engine {
 protected:
  void SetUp() override { Start("gomoku"); }
};
class GtpShogi : public Engine {
 protected:
  void SetUp() override { Start("shogi"); }
};

TEST_F(GtpGo, KomiSurvivesANewBoardAndKeepsThePresentOne) {
  EXPECT_EQ(Do("komi 6.5; boardsize 9; clear_board; final_score"), "W+6.5");
  EXPECT_EQ(Do("boardsize 3 3; play b B2; komi -1; final_score"), "B+10");
  EXPECT_EQ(Do("undo; position"), ".../.../... X - 0 0 0 0");
}

TEST_F(GtpGo, RefusesInTheStandardWordsAndChangesNothing) {
  const std::string before =
      Do("boardsize 5; set_position .X.../X..../...../...../..... O; position");
  EXPECT_THAT(
      Replies("boardsize 20; boardsize 9 13; undo; play w A5; play w B5; play w F1; "
              "fixed_handicap 2; gogui-play_sequence w C3 b C3"),
      ElementsAre("? unacceptable size", "? unacceptable size", "? cannot undo", "? illegal move",
                  "? illegal move", "? illegal move", "? board not empty", "? illegal move"));
  for (const std::string& reply :
       Replies("komi 0.3; komi nan; play red A1; genmove; time_settings 1 x 1; kgs-rules ing; "
               "kgs-time_settings canadian 1; final_status_list all; lz-analyze b soon; gg-undo 2; "
               "lz-analyze allow w B5 1; gogui-setup w A5; loadsgf .; qiyuan-resign 99")) {
    EXPECT_THAT(reply, StartsWith("? "));
  }
  EXPECT_EQ(Do("position"), before);
}

TEST_F(GtpGo, PlayWaivesTurnsSuperkoAndTheEndButNotKo) {
  Do("boardsize 2; move B1 B2 A2 pass B2 A1 B2 B1 A2 A1");
  EXPECT_THAT(Reply("move B1"), HasSubstr("superko"));
  Do("play b B1; play w pass; play b pass; play w A1; undo; undo");
  Do("boardsize 5; set_position .XO../XO.O./.XO../...../..... X; play BLACK c4");
  EXPECT_EQ(Reply("play w B4"), "? illegal move");
  Do("play w E1; play w B4");
}

TEST_F(GtpGo, PlacesHandicapsThatCannotBeUndone) {
  EXPECT_EQ(Do("fixed_handicap 5"), "D4 Q16 D16 Q4 K10");
  EXPECT_EQ(Reply("undo"), "? cannot undo");
  EXPECT_EQ(Words(Do("clear_board; place_free_handicap 13")).size(), 13);
  Do("boardsize 5");
  EXPECT_EQ(Reply("fixed_handicap 2"), "? invalid handicap");
  EXPECT_THAT(Reply("set_free_handicap B2 b2"), HasSubstr("twice"));
  EXPECT_EQ(Do("set_free_handicap B2 D4; position"), "...../...X./...../.X.../..... O - 0 0 0 2");
}

TEST_F(GtpGo, CompensatesAHandicapSentAsMoves) {
  Do("boardsize 3; komi 0; play b B2; play b B1; play b B3");
  EXPECT_EQ(Do("final_score"), "B+9");
  EXPECT_EQ(Do("play w pass; final_score"), "B+6");
  EXPECT_EQ(Do("kgs-rules aga; final_score"), "B+7");
}

TEST_F(GtpGo, TellsSetUpStonesFromAFreeHandicap) {
  Do("boardsize 3; komi 0; set_free_handicap B1 B2 B3");
  EXPECT_EQ(Do("play w pass; final_score"), "B+6");
  EXPECT_EQ(Do("undo; play b pass; final_score"), "B+9");
  Do("boardsize 5; set_free_handicap B1 B2 B3 B4 B5 A3; play w C1; play w C2; play w C3");
  EXPECT_EQ(Do("play w C4; play w C5; play w D3; play w E3; final_score"), "W+5");
}

TEST_F(GtpGo, ShowsTheRealChanceOfWinningAHandicapGame) {
  // White is far behind, though not in the game with dynamic komi that guides the search.
  Do("boardsize 9; komi 0.5; fixed_handicap 5; set_option level 10");
  EXPECT_THAT(Do("search nodes=500"), ContainsRegex("winrate=0.[01]"));
}

TEST_F(GtpGo, HasAVersionThatLizzieAccepts) {
  const std::vector<std::string> parts = absl::StrSplit(Do("version"), '.');
  EXPECT_GE(std::stoi(parts.at(1)), 15);
}

TEST_F(GtpGo, ScoresWithoutTheDeadStones) {
  Do(kFinished);
  EXPECT_EQ(Do("final_status_list dead"), "G4\nA5");
  EXPECT_EQ(Do("final_status_list seki"), "");
  EXPECT_EQ(Do("final_score"), "W+7.5");
  EXPECT_EQ(Do("kgs-rules japanese; final_score"), "W+4.5");
}

TEST_F(GtpGo, LeavesDeadStonesOnlyWhenTheyWillBeAgreedOn) {
  Do("boardsize 7; komi 0.5");
  Do("set_position ..XO.../..XO.../..XOOO./..XO..X/XXXO.../..XOOOO/..XO... X; play b pass");
  EXPECT_NE(Do("reg_genmove w"), "pass");
  EXPECT_EQ(Do("qiyuan-passing polite; reg_genmove w"), "pass");
  EXPECT_NE(Do("komi 50; kgs-genmove_cleanup w"), "pass");
}

TEST_F(GtpGo, ResignsAHopelessGameUnlessToldNotTo) {
  Do(absl::StrCat(kFinished, "; komi 60; set_option level 9; time_settings 0 3600 1"));
  EXPECT_EQ(Do("genmove b"), "resign");
  EXPECT_NE(Do("qiyuan-resign 0; genmove b"), "resign");
}

TEST_F(GtpGo, GenmovePlaysForEitherColourAndRegGenmoveDoesNot) {
  EXPECT_THAT(Do("boardsize 9; reg_genmove w"), MatchesRegex("[A-J][1-9]"));
  EXPECT_EQ(Reply("undo"), "? cannot undo");
  EXPECT_THAT(Do("genmove w; genmove w; gogui-rules_board"), ContainsRegex("O[^O]*O"));
}

TEST_F(GtpGo, StreamsAnalysisUntilTheNextInput) {
  Do("boardsize 9");
  const std::vector<std::string> replies = Replies("3 lz-analyze 10 allow b C3 1;; 4 name");
  ASSERT_EQ(replies.size(), 2);
  EXPECT_THAT(replies[0], ContainsRegex("^=3\ninfo move C3 visits [0-9]+ winrate [0-9]+ prior "
                                        "[0-9]+ lcb [0-9]+ order 0 pv C3"));
  EXPECT_EQ(replies[1], "=4 qiyuan");
  EXPECT_THAT(Reply("lz-genmove_analyze w interval 10 avoid w E5 1"),
              AllOf(ContainsRegex("order 1.*\nplay [A-J][1-9]$"), Not(HasSubstr("move E5"))));
  EXPECT_EQ(Do("undo; gogui-rules_side_to_move"), "black");
}

TEST_F(GtpGo, ACommentInterruptsALongSearch) {
  EXPECT_THAT(Do("set_option level 10; time_settings 0 3600 1; genmove b; # interrupt"),
              MatchesRegex("[A-T][0-9]+"));
}

TEST_F(GtpGo, LoadsTheMainLineOfARecord) {
  const std::string record =
      "From: (a friend)\n(;GM[1]SZ[5]KM[0.50]HA[3]AB[bd][db]C[a \\] and a (;W[aa\\])]\n"
      "(;W[cc];B[](;W[ae])(;W[ee]))(;W[aa]))";
  EXPECT_EQ(Load(record), "= ");
  EXPECT_EQ(Do("position"), "...../...X./..O../.X.../O.... X - 0 0 0 2");
  EXPECT_EQ(Load(record, "2"), "= ");
  EXPECT_EQ(Do("position"), "...../...X./..O../.X.../..... X - 0 0 0 2");
  EXPECT_EQ(Load("(;SZ[3]AddWhite[aa:cb];AE[bb]PL[W])"), "= ");
  EXPECT_EQ(Do("position"), "OOO/O.O/... O - 0 0 0 0");
  EXPECT_EQ(Load("(;SZ[3]" + std::string(500'000, '(') + ";B[bb])"), "= ");
}

TEST_F(GtpGo, RefusesABrokenRecord) {
  const std::string before = Do("play b D4; position");
  for (const char* record : {"", "(;B[aa]", "(;C[", "(;SZ[25])", "(;GM[2])", "(;B[aa];W[aa])",
                             "(;SZ[5];B[ff])", "(;KM[much])", "(;?)"}) {
    EXPECT_THAT(Load(record), StartsWith("? cannot load file")) << record;
  }
  EXPECT_EQ(Do("position"), before);
}

// Black must pass after these moves.
constexpr char kBlackHasNoMove[] = "move d3 c3 b3 b2 f5 a3 a1 c1";

TEST_F(GtpOthello, AnswersAsQuarryExpects) {
  Do("set_game Othello; boardsize 8; clear_board; komi 0; time_settings 600 0 0");
  EXPECT_THAT(Replies("boardsize 10; final_score; play white E3; fixed_handicap 2"),
              ElementsAre("? unacceptable size", "? cannot score", "? illegal move",
                          "? fixed_handicap is only for Go"));
  EXPECT_THAT(Do("time_left black 600 0; genmove black"), MatchesRegex("D3|C4|F5|E6"));
}

TEST_F(GtpOthello, TakesPassesSaidOrUnsaid) {
  const std::string before = Do(absl::StrCat(kBlackHasNoMove, "; position"));
  EXPECT_EQ(Reply("play white A8"), "? illegal move");
  EXPECT_EQ(Do("genmove white; undo; position"), before);
  EXPECT_EQ(Do("genmove black"), "pass");
  EXPECT_EQ(Do("undo; play black pass; genmove white; undo; to_move"), "1");
}

TEST_F(GtpOthello, ClosesAFinishedGameWithPasses) {
  Do("move d3 c3 b3 d2 e1 d6 d7 e3 f4; play white pass");
  EXPECT_EQ(Do("genmove black"), "pass");
  EXPECT_EQ(Do("final_score"), "B+64");
  EXPECT_EQ(Do("gogui-rules_legal_moves"), "");
  EXPECT_THAT(Do("gogui-rules_final_result"), StartsWith("Black wins"));
}

TEST_F(GtpOthello, ShowsGoGuiRowOneAtTheBottom) {
  EXPECT_THAT(Do("play b D3; gogui-rules_board"),
              EndsWith("...XO...\n...XX...\n...X....\n........\n........"));
}

TEST_F(GtpGomoku, SkipsColumnIForAControllerThatDrawsTheBoard) {
  EXPECT_THAT(Do("play b i1; gogui-rules_board"), EndsWith("........X......"));
  EXPECT_THAT(Do("play w K1; gogui-rules_board"), EndsWith("........XO....."));
  EXPECT_THAT(Do("gogui-rules_legal_moves"), AllOf(HasSubstr("P15"), Not(HasSubstr("I"))));
  EXPECT_THAT(Reply("play b I2"), HasSubstr("no column I"));
}

TEST_F(GtpShogi, PlaysByColourOrSeat) {
  EXPECT_EQ(Do("play b 7g7f; genmove 1; to_move"), "0");
  EXPECT_THAT(Reply("play w 3c3d"), StartsWith("? illegal move: "));
  EXPECT_THAT(Reply("gogui-rules_board"), StartsWith("? "));
}

TEST(GtpClocks, RunFromMainTimeIntoCanadianPeriods) {
  Clocks clocks;
  EXPECT_EQ(clocks.For(0).per_move, std::nullopt);
  clocks.SetControl({.main = 10s, .period = 30s, .stones = 3});
  EXPECT_EQ(clocks.For(0).byoyomi, 10s);
  clocks.Charge(0, 12s);
  EXPECT_EQ(clocks.For(0).remaining, 28s);
  EXPECT_EQ(clocks.For(0).moves_to_go, 2);
  clocks.Charge(0, 8s);
  EXPECT_EQ(clocks.For(0).per_move, 20s);
  clocks.Charge(0, 1s);
  EXPECT_EQ(clocks.For(0).remaining, 30s);
  EXPECT_EQ(clocks.For(1).remaining, 10s);
}

TEST(GtpClocks, ReadTheLastFieldAsPeriodsInByoyomi) {
  Clocks clocks;
  clocks.SetControl({.main = 60s, .period = 30s, .counts_periods = true});
  clocks.SetTimeLeft(0, 30s, 5);
  EXPECT_EQ(clocks.For(0).per_move, 30s);
  clocks.SetControl({.period = 5s, .stones = 0});
  EXPECT_EQ(clocks.For(0).per_move, std::nullopt);
}

}  // namespace
}  // namespace qiyuan::gtp
