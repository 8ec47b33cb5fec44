// The referee's side, against scripts of what known engines say.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/protocol/protocol.h"
#include "tests/engine/scripted_channel.h"

namespace qiyuan {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr MoveRequest kTenthOfASecond = {.clock = {.per_move = Milliseconds(100)}};
constexpr MoveRequest kFischer = {
    .clock = {.remaining = Milliseconds(5100), .increment = Milliseconds(100)},
    .opponent_clock = {.remaining = Milliseconds(7100), .increment = Milliseconds(100)}};

class FamilyClient : public ::testing::Test {
 protected:
  absl::StatusOr<std::string> Greet(absl::string_view protocol, absl::string_view spec,
                                    absl::string_view introduction,
                                    const Client::Options& options = {}) {
    game_ = NewGame(spec).value();
    playing_ = false;
    client_ = FindProtocol(protocol).value()->new_client(channel_);
    Script(absl::StrCat(introduction, "\n", protocol, "ok\nreadyok"));
    return client_->Greet(*game_, options);
  }
  absl::StatusOr<MoveReply> Think(const MoveRequest& request, absl::string_view answer) {
    if (!std::exchange(playing_, true)) {
      Script("readyok");
      EXPECT_EQ(client_->NewGame(*game_, game_->ToMove(), request), absl::OkStatus());
    }
    Script(answer);
    return client_->Think(*game_, request);
  }
  void Script(absl::string_view lines) {
    channel_.sent.clear();
    channel_.replies = absl::StrSplit(lines, '\n');
  }
  std::string Sent() const { return std::string(absl::StripSuffix(channel_.sent, "\n")); }
  void Play(absl::string_view moves) { ASSERT_TRUE(game_->PlayAll(moves).ok()); }

  testing::ScriptedChannel channel_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<Client> client_;
  bool playing_ = false;
};

TEST_F(FamilyClient, UsiSendsOptionsInTheEnginesSpelling) {
  EXPECT_EQ(*Greet("usi", "shogi", "hello\n\nid name Some One\noption name Threads type spin",
                   {{"threads", "2"}, {"Book", "off"}}),
            "Some One");
  EXPECT_EQ(Sent(), "usi\nsetoption name Threads value 2\nsetoption name Book value off\nisready");
  EXPECT_THAT(client_->Warnings(), ElementsAre(HasSubstr("no option 'Book'")));
}

TEST_F(FamilyClient, UsiLeavesTheIncrementOutOfEachColoursTime) {
  ASSERT_TRUE(Greet("usi", "shogi", "").ok());
  Play("7g7f");
  const MoveReply reply = *Think(kFischer,
                                 "info depth 7 score mate -4 nodes 90 pv 3c3d\n"
                                 "info depth 7 multipv 2 score cp 5\n"
                                 "info string score cp 9\nbestmove 3c3d ponder 2g2f");
  EXPECT_EQ(Sent(), "position startpos moves 7g7f\ngo btime 7000 wtime 5000 binc 100 winc 100");
  EXPECT_EQ(std::tie(reply.move, reply.score, reply.depth, reply.nodes),
            std::tuple("3c3d", LossIn(4), 7, 90U));
  EXPECT_TRUE(Think(kTenthOfASecond, "bestmove resign")->resigned);
  EXPECT_THAT(Sent(), EndsWith("go btime 0 wtime 0 byoyomi 100"));
  EXPECT_EQ(Think(kFischer, "bestmove win")->move, "win");
}

TEST_F(FamilyClient, UsiSparesGpsshogiTheIncrement) {
  ASSERT_TRUE(Greet("usi", "shogi:handicap=rook", "id name gpsshogi (smp)").ok());
  ASSERT_TRUE(Think(kFischer, "bestmove 3c3d").ok());
  EXPECT_THAT(Sent(), HasSubstr("position sfen lnsgkgsnl/7b1/"));
  EXPECT_THAT(Sent(), EndsWith("go btime 7000 wtime 5000 byoyomi 100"));
}

TEST_F(FamilyClient, UsiTellsItsOwnSeatsResult) {
  ASSERT_TRUE(Greet("usi", "shogi", "").ok());
  Script("readyok");
  ASSERT_TRUE(client_->NewGame(*game_, 1, kFischer).ok());
  ASSERT_TRUE(client_->EndGame(*game_, Outcome::Win(0, "")).ok());
  EXPECT_EQ(Sent(), "isready\nusinewgame\ngameover lose");
}

TEST_F(FamilyClient, FailsOnNonsenseSilenceAndRefusals) {
  EXPECT_THAT(Greet("usi", "xiangqi", "").status().ToString(), HasSubstr("carries only shogi"));
  ASSERT_TRUE(Greet("usi", "shogi", "id name qiyuan 1").ok());
  EXPECT_TRUE(absl::IsInvalidArgument(Think(kFischer, "bestmove").status()));
  EXPECT_TRUE(absl::IsUnavailable(Think(kFischer, "info depth 1").status()));
  EXPECT_EQ(Think(kFischer, "info string error: no").status().message(), "no");
}

TEST_F(FamilyClient, UcciUsesMillisecondsWhereItCan) {
  ASSERT_TRUE(Greet("ucci", "xiangqi", "option usemillisec type check default true").ok());
  EXPECT_THAT(Sent(), HasSubstr("setoption usemillisec true"));
  EXPECT_EQ(Think(kFischer, "info depth 3 score 9997 pv h2e2\nbestmove h2e2 draw")->score,
            WinIn(3));
  EXPECT_THAT(Sent(), EndsWith("go time 5100 increment 100 opptime 7100 oppincrement 100"));
  EXPECT_TRUE(Think(kFischer, "bestmove h2e2 resign")->resigned);
  EXPECT_TRUE(Think(kFischer, "nobestmove")->resigned);

  ASSERT_TRUE(Greet("ucci", "xiangqi", "id name Fairy-Stockfish 11.1").ok());
  EXPECT_EQ(Think(kTenthOfASecond, "info score cp 30\nbestmove h2e2")->score, 30);
  EXPECT_THAT(Sent(), EndsWith("go time 100 movestogo 1"));
  EXPECT_THAT(client_->Warnings(), IsEmpty());
}

TEST_F(FamilyClient, UcciFallsBackOnWholeSeconds) {
  ASSERT_TRUE(Greet("ucci", "xiangqi", "id name Old").ok());
  ASSERT_TRUE(Think(kTenthOfASecond, "bestmove h2e2").ok());
  EXPECT_THAT(Sent(), EndsWith("go time 1 movestogo 1"));
  EXPECT_THAT(client_->Warnings(), ElementsAre(HasSubstr("whole seconds")));
}

TEST_F(FamilyClient, UciNumbersRanksAsTheEngineDoes) {
  ASSERT_TRUE(Greet("uci", "xiangqi", "id name Pikafish").ok());
  Play("h2h9");
  EXPECT_EQ(Think(kFischer, "info score mate 2\nbestmove i9h9")->score, WinIn(3));
  EXPECT_EQ(Sent(), "position startpos moves h2h9\ngo wtime 7100 winc 100 btime 5100 binc 100");

  ASSERT_TRUE(Greet("uci", "xiangqi", "option name UCI_Variant type combo var xiangqi").ok());
  EXPECT_THAT(Sent(), HasSubstr("setoption name UCI_Variant value xiangqi"));
  Play("h2h9");
  EXPECT_EQ(Think(kTenthOfASecond, "bestmove i10h10")->move, "i9h9");
  EXPECT_EQ(Sent(), "position startpos moves h3h10\ngo movetime 100");
}

}  // namespace
}  // namespace qiyuan
