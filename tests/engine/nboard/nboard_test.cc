#include "engine/protocol/nboard/nboard.h"

#include <sstream>
#include <string>

#include "absl/strings/str_cat.h"
#include "engine/records/formats/ggf.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/engine/scripted_channel.h"

namespace qiyuan::nboard {
namespace {

using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kStartBoard[] =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
// White must pass, and then Black ends the game at c1.
constexpr char kPassBoard[] =
    "BO[8 *O-------------------------------------------------------------- O]";

std::string GameText(absl::string_view board, absl::string_view rest) {
  return absl::StrCat("(;GM[Othello]PC[test]TY[8]", board, rest, ";)");
}

std::string Talk(const std::string& game, absl::string_view commands) {
  std::istringstream input(absl::StrCat("nboard 2\nset hash 1\nset depth 3\nset contempt 0\n",
                                        "set game ", game, "\n", commands));
  std::ostringstream output;
  EXPECT_TRUE(Speak("", "", input, output).ok());
  return output.str();
}

std::string WhyRefused(const std::string& text) {
  const auto records = ggf::Read(text);
  return std::string(
      (records.ok() ? ggf::Replay(records->front()).status() : records.status()).message());
}

TEST(Ggf, ReadsAServersLine) {
  const std::string game =
      GameText(kStartBoard, "PB[ann]TI[05:00//02:00] B[f5//1:02.5]W[D6/-1.50/1.2]");
  const auto records = ggf::Read("2 " + game + game);
  ASSERT_TRUE(records.ok());
  ASSERT_EQ(records->size(), 2U);
  const ggf::Record& record = records->back();
  EXPECT_EQ(record.players[0], "ann");
  EXPECT_EQ(record.clocks[1].main, Milliseconds(300000));
  EXPECT_EQ(record.turns[0].move.time, Milliseconds(62500));
  EXPECT_EQ(record.turns[1].move.eval, -1.5);
  const std::string written = ggf::Write(record);
  EXPECT_THAT(written, EndsWith("B[F5//62.500]W[D6/-1.50/1.200];)"));
  EXPECT_EQ(ggf::Write(ggf::Read(written)->front()), written);
}

TEST(Ggf, AMoveMayHaveDecimalCommas) {
  const ggf::Move move = ggf::ReadMove("F5/0,25/1,5").value();
  EXPECT_EQ(move.eval, 0.25);
  EXPECT_EQ(move.time, Milliseconds(1500));
}

TEST(Ggf, AMissingBookIsRefusedAloud) {
  EXPECT_THAT(Talk(GameText(kStartBoard, ""), "set bookfile b.db\n"),
              HasSubstr("cannot read b.db"));
}

TEST(Ggf, TakesPassesWrittenOrNot) {
  for (const char* moves : {"W[PA]B[C1]", "B[C1]", "W[pass]B[C1]W[PA]B[PA]"}) {
    const auto game = ggf::Replay(ggf::Read(GameText(kPassBoard, moves))->front());
    ASSERT_TRUE(game.ok()) << moves;
    const std::string written = ggf::Write(ggf::RecordOf(**game));
    EXPECT_THAT(written, HasSubstr("RE[+64.00]"));
    EXPECT_THAT(written, EndsWith(absl::StrCat(kPassBoard, "W[PA]B[C1];)")));
  }
}

TEST(Ggf, SaysWhatIsWrong) {
  EXPECT_THAT(WhyRefused("f5d6"), HasSubstr("starts with"));
  EXPECT_THAT(WhyRefused("(;GM[Othello]B[F5"), HasSubstr("expected a property"));
  EXPECT_THAT(WhyRefused(GameText("", "B[F5]")), HasSubstr("no board"));
  EXPECT_THAT(WhyRefused(GameText("BO[10 -- *]", "")), HasSubstr("size 8"));
  EXPECT_THAT(WhyRefused(GameText(kStartBoard, "TY[8a]")), HasSubstr("anti"));
  EXPECT_THAT(WhyRefused(GameText(kStartBoard, "TI[soon]")), HasSubstr("a time"));
  EXPECT_THAT(WhyRefused(GameText(kStartBoard, "B[F5]W[A1]")), HasSubstr("move 2"));
  EXPECT_THAT(WhyRefused(GameText(kStartBoard, "W[F5]")), HasSubstr("out of turn"));
}

TEST(NboardEngine, GoDoesNotPlayItsMove) {
  const std::string output = Talk(GameText(kStartBoard, ""), "go\nmove F5/0.00/1.0\ngo\n");
  EXPECT_THAT(output, HasSubstr("set myname qiyuan\n"));
  EXPECT_THAT(output, ContainsRegex("=== (D3|C4|F5|E6)/-?[0-9.]+/[0-9.]+\n.*=== (D6|F4|F6)/"));
  EXPECT_THAT(output, Not(HasSubstr("error")));
}

TEST(NboardEngine, HandlesPassesAndFinishedGames) {
  EXPECT_THAT(Talk(GameText(kPassBoard, ""), "go\n"), HasSubstr("=== PA"));
  EXPECT_THAT(Talk(GameText(kPassBoard, ""), "hint 2\n"), HasSubstr("search PAC1 -64.00 0 "));
  EXPECT_THAT(Talk(GameText(kPassBoard, "W[PA]"), "go\n"), HasSubstr("=== C1/64.00/"));
  EXPECT_THAT(Talk(GameText(kPassBoard, "B[C1]"), "hint 1\ngo\n"),
              EndsWith("status the game is over\nstatus the game is over\n=== PA\n"));
}

TEST(NboardEngine, HintsAsManyMovesAsAsked) {
  const std::string output = Talk(GameText(kStartBoard, "B[F5]"), "hint 3\n");
  for (const char* move : {"D6", "F4", "F6"}) {
    EXPECT_THAT(output, ContainsRegex(absl::StrCat("search ", move, "[A-H1-8]* -?[0-9.]+ 0 3\n")));
  }
}

TEST(NboardEngine, HintsAreExactNearTheEnd) {
  const std::string game =
      GameText("BO[8 -O--*--**OO*-****OO******OO**O****O***O***OOOO-O-*OOOOOO--O--OO* *]", "");
  const std::string output = Talk(game, "set depth 6\nhint 2\n");
  EXPECT_THAT(output, ContainsRegex("search D1[A-HP1-8]+ -?[0-9]+.00 0 100%"));
  EXPECT_THAT(output, ContainsRegex("search G6[A-HP1-8]+ -?[0-9]+.00 0 100%"));
  EXPECT_THAT(Talk(game, "hint 2\n"), Not(HasSubstr("100%")));
}

TEST(NboardEngine, NothingFollowsThePongThatStopsASearch) {
  const std::string game = GameText(kStartBoard, "");
  for (const char* search : {"hint 2", "go", "analyze"}) {
    EXPECT_THAT(
        Talk(game, absl::StrCat("set depth 60\n", search, "\nset game ", game, "\nping 7\n")),
        EndsWith("pong 7\n"));
  }
}

TEST(NboardEngine, KeepsToWhatIsLeftOfTheClock) {
  // A hundredth of a second is left. With the whole clock it would think until it was stopped.
  const std::string game = GameText(kStartBoard, "TI[15:00]B[F5//899.99]W[D6]");
  EXPECT_THAT(Talk(game, "set depth 60\ngo\n"), ContainsRegex("=== ../[-0-9.]+/[01]\\."));
}

TEST(NboardEngine, AnalysesEveryPositionAndCountsPasses) {
  EXPECT_THAT(Talk(GameText(kPassBoard, "B[C1]"), "analyze\n"),
              EndsWith("analysis 2 -64.00\nanalysis 1 64.00\nanalysis 0 -64.00\n"));
}

TEST(NboardEngine, ARefusedGameIsNotAnsweredFromTheOldBoard) {
  const std::string output = Talk(GameText(kStartBoard, "B[A1]"), "go\nhint 1\nlearn\n");
  EXPECT_THAT(output, HasSubstr("status error: move 1: "));
  EXPECT_THAT(output, Not(ContainsRegex("===|search")));
  EXPECT_THAT(output, EndsWith("learned\n"));
}

TEST(NboardEngine, ABadCommandChangesNothing) {
  const std::string output = Talk(GameText(kPassBoard, ""), "whatever\nmove H8\nset depth x\ngo\n");
  EXPECT_THAT(output, ContainsRegex("qiyuan\nstatus error: .*h8.*status error: depth.*=== PA"));
}

TEST(NboardClient, PlaysAgainstEitherFormOfAnswer) {
  testing::ScriptedChannel channel;
  channel.replies = {
      "set myname Edax21", "pong 1",         "=== A1",           "pong 2", "nodestats 99 0.1",
      "=== d6 -2.00 0.1",  "=== F4/1.5/0.1", "status error: no", "==="};
  const auto client = NewClient(channel);
  const auto game = NewGame("othello").value();
  ASSERT_TRUE(game->Play("f5").ok());
  const MoveRequest request = {.clock = {Milliseconds(61500), Milliseconds(1000)}, .depth = 5};
  EXPECT_EQ(client->Greet(*game, {{"contempt", "0"}}).value(), "Edax21");
  ASSERT_TRUE(client->NewGame(*game, 1, request).ok());

  const MoveReply reply = client->Think(*game, request).value();
  EXPECT_EQ(reply.move, "d6");
  EXPECT_EQ(reply.score, -200);
  EXPECT_EQ(reply.nodes, 99U);
  EXPECT_THAT(channel.sent, HasSubstr("nboard 2\nset contempt 0\nping 1\nset depth 5\n"));
  EXPECT_THAT(channel.sent, HasSubstr("TI[1:01.500/0:01]"));
  EXPECT_THAT(channel.sent, EndsWith("B[F5];)\ngo\n"));

  EXPECT_EQ(client->Think(*game, request)->move, "f4");
  EXPECT_TRUE(absl::IsInvalidArgument(client->Think(*game, request).status()));
  EXPECT_TRUE(absl::IsInvalidArgument(client->Think(*game, request).status()));
  EXPECT_TRUE(absl::IsUnavailable(client->Think(*game, request).status()));
}

}  // namespace
}  // namespace qiyuan::nboard
