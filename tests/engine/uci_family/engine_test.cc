// Conversations with the real program, as a GUI has them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "tests/support/paths.h"
#include "tools/process/child_process.h"
#include "tools/process/system.h"

namespace qiyuan {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Milliseconds kPatience(30'000);

class Gui {
 public:
  explicit Gui(const std::string& program, const std::vector<std::string>& arguments = {}) {
    CatchSignals();
    engine_ = ChildProcess::Spawn({testing::ProgramPath(program), arguments}).value();
    engine_->SetDeadline(ChildProcess::Clock::now() + kPatience);
  }

  // Sends the lines, and returns what follows, up to a line that starts with `last`.
  std::string Ask(absl::string_view lines, absl::string_view last = "bestmove") {
    EXPECT_TRUE(engine_->Send(lines).ok());
    return Await(last);
  }
  // Returns whatever the engine says before it has dealt with the lines.
  std::string Tell(absl::string_view lines) {
    return Ask(absl::StrCat(lines, "\nisready"), "readyok");
  }
  std::string Await(absl::string_view last) {
    for (std::string heard;; heard += '\n') {
      const absl::StatusOr<std::string> line = engine_->Receive();
      if (!line.ok()) {
        ADD_FAILURE() << "no " << last << " after:\n" << heard << line.status();
        return heard;
      }
      heard += *line;
      if (absl::StartsWith(*line, last)) return heard;
    }
  }
  ChildProcess& engine() { return *engine_; }

 private:
  std::unique_ptr<ChildProcess> engine_;
};

class Usi : public ::testing::Test, public Gui {
 protected:
  static constexpr char kMateInOne[] = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1\n";
  Usi() : Gui("qiyuan-usi") { Tell("setoption name USI_Hash value 1"); }
};

TEST(UsiHandshake, ChoosesTheProtocolAndAnnouncesOptions) {
  EXPECT_THAT(
      Gui("qiyuan").Ask("usi\r", "usiok"),
      AllOf(HasSubstr("id name qiyuan"), HasSubstr("name USI_Hash type spin default 64"),
            HasSubstr("name Impasse type combo"), Not(HasSubstr("var rule")), EndsWith("\nusiok")));
}

TEST_F(Usi, SaysWhyANetworkCannotBeUsedAndPlaysOn) {
  const std::string own = Ask("eval", "eval");
  EXPECT_EQ(Tell("setoption name EvalDir value eval"), "readyok");
  EXPECT_THAT(Tell("setoption name EvalDir value no such folder"),
              AllOf(HasSubstr("no such folder/nn.bin"), HasSubstr("playing on")));
  EXPECT_THAT(Tell("setoption name Weights value " + testing::SourcePath("LICENSE")),
              HasSubstr("not a qiyuan-weights file"));
  EXPECT_EQ(Ask("eval", "eval"), own);
  EXPECT_THAT(Ask("go depth 1"), ContainsRegex("bestmove [1-9]"));
}

TEST_F(Usi, PlaysFromABookButAnalysesWithoutIt) {
  Tell("setoption name BookFile value " + testing::SourcePath("tests/samples/training/book.db"));
  EXPECT_THAT(Ask("position startpos moves 7g7f 3c3d 8h2b+ 3a2b\ngo byoyomi 9000"),
              AllOf(HasSubstr(" nodes 0 "), EndsWith("bestmove B*4e")));
  EXPECT_THAT(Ask("go infinite", "info depth 2 "), Not(HasSubstr(" nodes 0 ")));
}

TEST_F(Usi, CountsMatesInPliesAndResignsWhenMated) {
  EXPECT_THAT(Ask(absl::StrCat(kMateInOne, "go depth 3")),
              AllOf(HasSubstr("score mate 1 "), EndsWith("bestmove G*5b")));
  EXPECT_THAT(Ask("position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w -\ngo byoyomi 10"),
              EndsWith("bestmove resign"));
}

TEST_F(Usi, Declares) {
  EXPECT_THAT(Ask("position sfen RRBBGGGGS/S3K4/9/9/9/9/9/9/4k4 b 2S 1\ngo depth 2"),
              EndsWith("bestmove win"));
}

TEST_F(Usi, ReadsTheMoversClock) {
  EXPECT_THAT(Ask("position startpos moves 7g7f\ngo btime 999999999 wtime 0 binc 0 winc 10"),
              ContainsRegex("bestmove [1-9][a-c]"));
}

TEST_F(Usi, HoldsItsAnswerUntilAsked) {
  for (const auto& [go, release] : {std::pair("go infinite", "stop"),
                                    {"go ponder btime 0 wtime 0 byoyomi 10", "ponderhit"},
                                    {"go ponder", "ponderhit btime 0 wtime 0 byoyomi 10"},
                                    {"go ponder", "stop"},
                                    {"go ponder", "gameover lose"}}) {
    Ask(absl::StrCat(kMateInOne, go), "info depth 1");
    EXPECT_THAT(Tell("setoption name Level value 10\nusinewgame"), Not(HasSubstr("bestmove")));
    EXPECT_THAT(Ask(release), EndsWith("bestmove G*5b")) << go;
    EXPECT_EQ(Tell("stop\ngameover win"), "readyok");
  }
}

TEST_F(Usi, EarlyPonderTakesItsClockFromPonderhit) {
  Ask("position startpos\ngo ponder", "info depth 2");
  EXPECT_THAT(Ask("ponderhit btime 0 wtime 0 byoyomi 10"), ContainsRegex("bestmove .... ponder"));
}

TEST_F(Usi, NeverAnswersFromTheOldBoard) {
  EXPECT_THAT(Tell("position startpos moves 7g7f 7f7e"), HasSubstr("error: position: move 2"));
  EXPECT_THAT(Ask("go depth 1"), AllOf(HasSubstr("refused"), EndsWith("bestmove resign")));
  EXPECT_THAT(Tell("go ponder"), Not(HasSubstr("bestmove")));
  EXPECT_EQ(Ask("ponderhit"), "bestmove resign");
  EXPECT_THAT(Ask("position startpos\ngo depth 1"), Not(HasSubstr("resign")));
}

TEST_F(Usi, RefusesBadCommandsAndCarriesOn) {
  for (const char* line : {"dance", "go btime soon", "go depth", "go sideways", "go nodes -1",
                           "go searchmoves 1a1b", "ponderhit", "setoption", "setoption name Colour",
                           "setoption name Threads value 0", "setoption name Player value rule",
                           "setoption name Impasse value never", "position", "position sfen 9 b"}) {
    EXPECT_THAT(Tell(line), AllOf(HasSubstr("info string error: "), Not(HasSubstr("bestmove"))))
        << line;
  }
}

TEST_F(Usi, ReportsSeveralLines) {
  EXPECT_THAT(Ask("setoption name USI_MultiPV value 3\nposition startpos\ngo depth 2"),
              AllOf(HasSubstr("multipv 3 score cp"), Not(HasSubstr("multipv 4"))));
}

TEST_F(Usi, AnswersAMateSearchWithoutBestmove) {
  EXPECT_THAT(Ask(absl::StrCat(kMateInOne, "go mate infinite"), "checkmate "),
              ::testing::AllOf(HasSubstr("checkmate G*5b"), Not(HasSubstr("bestmove"))));
  EXPECT_THAT(Ask("position startpos\ngo mate 1000", "checkmate "), HasSubstr("checkmate nomate"));
}

TEST_F(Usi, EndsWithItsInputEvenInASearch) {
  Ask("position startpos\ngo btime 0 wtime 0 byoyomi 1000000", "info");
  engine().CloseInput();
  Await("bestmove");
  EXPECT_TRUE(engine().AwaitExit(kPatience));
}

class Ucci : public ::testing::Test, public Gui {
 protected:
  // The one mate is the stalemate c8f8.
  static constexpr char kMateInOne[] = "fen 9/2R6/4k4/CP7/9/9/9/3K5/9/9 w\n";
  Ucci() : Gui("qiyuan-ucci") { Tell("setoption hashsize 1"); }
};

TEST_F(Ucci, SpeaksItsOwnDialect) {
  EXPECT_THAT(Ask("ucci", "ucciok"), HasSubstr("\noption usemillisec type check default false"));
  EXPECT_EQ(Tell("setoption usebook false\nsetoption newgame\nsetoption hashsize 0"), "readyok");
  EXPECT_THAT(Tell("setoption hashsize big"), HasSubstr("info message error: "));
  EXPECT_THAT(Ask(absl::StrCat(kMateInOne, "go depth 3")), HasSubstr("depth 3 score 9999 "));
  EXPECT_EQ(Ask("stop", "nobestmove"), "nobestmove");
  EXPECT_EQ(Ask("go depth 0", "nobestmove"), "nobestmove");
  EXPECT_THAT(Ask("position fen 9/9 w\ngo time 1", "nobestmove"), HasSubstr("10 ranks"));
  EXPECT_EQ(Ask("quit", "bye"), "bye");
  EXPECT_TRUE(engine().AwaitExit(kPatience));
}

TEST_F(Ucci, ReadsSecondsUntilToldOtherwise) {
  // A thousand milliseconds for a thousand moves would never reach this depth.
  Ask("position startpos\ngo time 1000 movestogo 1000", "info depth 9");
  Ask("stop");
  Ask("setoption usemillisec true\ngo time 100 movestogo 1 opptime 100 oppmovestogo 1");
}

TEST_F(Ucci, BansMovesUntilTheNextPosition) {
  constexpr char kFreeChariot[] = "position fen 2bakab2/9/9/9/r8/9/9/9/9/R2K5 w\n";
  EXPECT_THAT(Ask(absl::StrCat(kFreeChariot, "banmoves a0a5\ngo depth 3")),
              Not(HasSubstr("bestmove a0a5")));
  EXPECT_THAT(Ask(absl::StrCat(kFreeChariot, "go depth 3")), HasSubstr("bestmove a0a5"));
  EXPECT_THAT(Tell("banmoves a0a9"), HasSubstr("error: banmoves: 'a0a9'"));
}

TEST_F(Ucci, AcceptsADrawOnlyWhenNotBetter) {
  EXPECT_THAT(Ask("fen 3k5/9/9/9/9/9/9/9/9/R3K4 w\ngo draw depth 2"), Not(EndsWith("draw")));
  Ask("fen 3k5/9/9/9/9/9/9/9/9/R3K4 b\ngo ponder depth 2", "info");
  EXPECT_THAT(Ask("ponderhit draw"), EndsWith(" draw"));
}

TEST_F(Ucci, WillNotCheckForEver) {
  EXPECT_THAT(Ask("position fen 4k4/3P5/5a3/9/9/9/2N1C4/5A3/5K3/4r2p1 b moves "
                  "e0e1 f1f0 e1e0 f0f1 e0e1 f1f0\ngo depth 2 searchmoves e1e0"),
              HasSubstr("score -9800 "));
}

TEST_F(Ucci, BecomesUciWhenGreetedSo) {
  EXPECT_THAT(Ask("uci", "uciok"), HasSubstr("option name Move Overhead type spin"));
  EXPECT_EQ(Tell("setoption name Move Overhead value 5\nsetoption name Clear Hash\nucinewgame"),
            "readyok");
  EXPECT_THAT(Ask(absl::StrCat(kMateInOne, "go mate 1")), HasSubstr("score mate 1 "));
  EXPECT_THAT(Ask("startpos\ngo wtime -5 btime 999999999 searchmoves i3i4"),
              HasSubstr("bestmove i3i4"));
  EXPECT_THAT(Ask("go perft 2", "Nodes"), AllOf(HasSubstr("h2e2: 45"), EndsWith(": 1920")));
  EXPECT_THAT(Ask("fen 9/5R3/4k4/CP7/9/9/9/3K5/9/9 b\ngo movetime 10"),
              EndsWith("bestmove (none)"));
}

}  // namespace
}  // namespace qiyuan
