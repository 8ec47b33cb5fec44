#include <sstream>

#include "absl/strings/str_split.h"
#include "engine/player/player.h"
#include "engine/protocol/protocol.h"
#include "gmock/gmock.h"

namespace qiyuan {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

std::vector<std::string> Replies(const std::string& game, const std::string& script) {
  std::istringstream input(script);
  std::ostringstream output;
  EXPECT_EQ(Speak("", game, input, output), absl::OkStatus());
  return absl::StrSplit(output.str(), "\n\n", absl::SkipEmpty());
}

auto Refusal(const char* cause) { return AllOf(StartsWith("? "), HasSubstr(cause)); }

TEST(NativeProtocol, KeepsGtpFraming) {
  EXPECT_THAT(
      Replies("shogi", "\xEF\xBB\xBF\r\n7\tname # why\r\n\n# only this\n8 nope\nquit\nname"),
      ElementsAre("=7 qiyuan", "?8 unknown command", "= "));
}

TEST(NativeProtocol, APerftCanBeStoppedAndIsOtherwiseAwaited) {
  if (!NewGame("shogi").ok()) GTEST_SKIP() << "needs shogi";
  EXPECT_THAT(Replies("shogi", "perft 20\n# interrupt\nperft 3"),
              ElementsAre(Refusal("stopped"), "= 25470"));
  EXPECT_THAT(Replies("", "usi\ngo perft 20\nstop\ngo perft 3\nquit"),
              ElementsAre(HasSubstr("stopped"), "Nodes searched: 25470"));
}

TEST(NativeProtocol, UndoReachesEveryPositionOfALongGame) {
  if (!NewGame("go").ok()) GTEST_SKIP() << "needs Go";
  const std::unique_ptr<Game> game = NewGame("go").value();
  std::vector<std::string> positions;
  for (std::size_t ply = 0; ply < 200; ++ply) {
    positions.push_back(game->PositionText().value());
    const std::vector<std::string> moves = game->LegalMoves();
    const std::string& move = moves[ply * 7 % (moves.size() - 1)];
    ASSERT_EQ(ply == 70 ? game->PlayAs(1, move) : game->Play(move), absl::OkStatus());
  }
  for (; game->Undo(); positions.pop_back())
    EXPECT_EQ(game->PositionText().value(), positions.back());
  EXPECT_TRUE(positions.empty());
}

TEST(NativeProtocol, ASekiStandsAndItsEyesAreNoTerritory) {
  if (!NewGame("go").ok()) GTEST_SKIP() << "needs Go";
  EXPECT_THAT(Replies("go:size=7,komi=0",
                      "set_position .X.O.OX/XXXOOOX/OOOXXXX/.OOX.X./OOOXXXX/.O.OX.X/OOOOXXX X\n"
                      "final_status_list dead\nfinal_score\nkomi 3.75\nfinal_score"),
              ElementsAre("= ", "= ", "= B+2", "= ", "= W+5.5"));
  const std::unique_ptr<Game> game = NewGame("go:size=7,scoring=territory").value();
  ASSERT_TRUE(game->SetPosition(".X.O.OX/XXXOOOX/OOOXXXX/.OOX.X./OOOXXXX/.O.OX.X/OOOOXXX X").ok());
  EXPECT_THAT(game->NewPlayer()->Opinion(*game, "territory").value(),
              StartsWith("0.00 1.00 0.00 -1.00 0.00 -1.00 1.00\n"));
}

TEST(FirstLine, ChoosesTheProtocol) {
  for (const auto& [line, answer] : {std::pair("usi", "usiok"),
                                     {"ucci", "ucciok"},
                                     {"uci", "uciok"},
                                     {"START 15", "OK"},
                                     {"INFO rule 1\nSTART 15", "OK"},
                                     {"INFO 1.0", "NAME"},
                                     {"nboard 2\nping 1", "pong 1"},
                                     {"protocol_version", "= 2"}}) {
    EXPECT_THAT(Replies("", line), ElementsAre(HasSubstr(answer)));
  }
}

TEST(NativeProtocol, ARefusedCommandChangesNothing) {
  EXPECT_THAT(Replies("shogi",
                      "move 7g7f 3c3d 7f7d\nset_position 9/9\nset_game chess\nset_game shogi:x=1\n"
                      "set_option threads 0\nset_option player rule\nsearch tim=1\nview 2\n" +
                          std::string(kMaxLineBytes + 1, 'x') + "\nperft 2"),
              ElementsAre(Refusal("7f7d"), StartsWith("? "), Refusal("shogi"), Refusal("handicap"),
                          Refusal("1 to 256"), Refusal("rule"), Refusal("time"), Refusal("seat"),
                          Refusal("at most"), "= 900"));
}

TEST(NativeProtocol, FinishesItsSearchesAtTheEndOfInputAndRepeatsThem) {
  const auto replies = Replies("shogi", "search nodes=3000\nset_game SHOGI\nsearch nodes=3000\n");
  ASSERT_EQ(replies.size(), 3);
  EXPECT_THAT(replies[0], MatchesRegex("= [1-9][a-i][1-9][a-i] .*nodes=3[0-9]{3} time=[0-9]+ .*"));
  const auto without_time = [](const std::string& reply) {
    return reply.substr(0, reply.find("time=")) + reply.substr(reply.find("pv="));
  };
  EXPECT_EQ(without_time(replies[0]), without_time(replies[2]));
}

TEST(NativeProtocol, SolvesWithTheWholeLine) {
  EXPECT_THAT(Replies("shogi",
                      "set_position 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1\nsolve\n"
                      "move G*5b\nresult\nsolve\nsearch\nset_game shogi\nsolve nodes=2000"),
              ElementsAre("= ", "= win G*5b", "= ", StartsWith("= win 0 # "), "= loss",
                          Refusal("over"), "= ", "= unknown"));
}

TEST(NativeProtocol, AViewGivesNothingElseAway) {
  const std::string view = "78TJK/" + std::string(15, '?') + "/" + std::string(5, '?') +
                           " 558 012 0 1:K 0 6/2/4 34455556678TTJJQQ22B";
  EXPECT_THAT(
      Replies("doudizhu", "set_view 0 " + view +
                              "\nposition\nview 1\nmove pass\nsolve\nobserve pass RR\nview 0\n"
                              "observe pass\nsearch"),
      ElementsAre("= ", Refusal("only the view"), Refusal("only the view"),
                  Refusal("only the view"), Refusal("secrets"), Refusal("RR"), "= " + view, "= ",
                  Refusal("not known")));
}

}  // namespace
}  // namespace qiyuan
