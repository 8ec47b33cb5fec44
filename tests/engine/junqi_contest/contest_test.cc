#include <deque>
#include <sstream>
#include <string>

#include "absl/strings/str_split.h"
#include "absl/synchronization/mutex.h"
#include "engine/protocol/junqi_contest/client.h"
#include "engine/protocol/junqi_contest/engine.h"
#include "engine/protocol/junqi_contest/wire.h"
#include "gmock/gmock.h"
#include "tests/engine/scripted_channel.h"
#include "tests/support/specs.h"

namespace qiyuan::junqi_contest {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;

// Our own engine at the other end. Its answers may come from its searching thread.
class EngineChannel final : public Channel, private std::stringbuf {
 public:
  absl::Status Send(absl::string_view text) override {
    engine_->Handle(text);
    return absl::OkStatus();
  }
  absl::StatusOr<std::string> Receive() override {
    const absl::MutexLock lock(&mutex_);
    const auto has_line = [this] { return !lines_.empty(); };
    mutex_.Await(absl::Condition(&has_line));
    std::string line = lines_.front();
    lines_.pop_front();
    return line;
  }
  std::string Ask(absl::string_view command) {
    engine_->Handle(command);
    return Receive().value();
  }

 private:
  int sync() override {
    const absl::MutexLock lock(&mutex_);
    lines_.push_back(str().substr(0, str().size() - 1));
    str("");
    return 0;
  }

  absl::Mutex mutex_;
  std::deque<std::string> lines_;
  std::ostream stream_{this};
  Output output_{stream_};
  std::unique_ptr<Protocol> engine_ = NewEngine("junqi", output_, 1).value();
};

TEST(Wire, EachEngineSeesItselfAtTheBottom) {
  EXPECT_EQ(ToContest("a6a12", 0), "G0A0");
  EXPECT_EQ(ToContest("e7b1", 1), "G0A3");
  EXPECT_EQ(FromContest("g0A3", 2, 1).value(), "e7b1");
  for (const char* text : {"M0", "A5", "A", "A0A1"}) EXPECT_FALSE(FromContest(text, 1, 0).ok());
}

TEST(ContestEngine, RefusesBadCommandsAndGoesOn) {
  EngineChannel engine;
  EXPECT_EQ(engine.Ask("INFO 1.0"), "NAME qiyuan");
  EXPECT_THAT(engine.Ask("GO 0000 0 00"), HasSubstr("ERROR GO needs a START"));
  EXPECT_THAT(engine.Ask("START 2 1800 31"), HasSubstr("ERROR"));
  EXPECT_THAT(engine.Ask("START 1 0000 31"), MatchesRegex("ARRAY [a-l]{25}"));
  EXPECT_THAT(engine.Ask("HELLO"), HasSubstr("ERROR unknown command"));
  EXPECT_THAT(engine.Ask("GO 0000 0 00"), HasSubstr("first move"));
  EXPECT_THAT(engine.Ask("RESULT 3 00"), HasSubstr("no move awaits"));
  EXPECT_THAT(engine.Ask("GO F0G0 3 00"), HasSubstr("is a fight"));
  EXPECT_THAT(engine.Ask("GO F0E1 3 00"), MatchesRegex("BESTMOVE [A-L][0-4][A-L][0-4]"));
  EXPECT_THAT(engine.Ask("GO E1F0 3 00"), HasSubstr("awaits its RESULT"));
}

TEST(ContestClient, SendsOnlyWhatItsSeatHears) {
  testing::ScriptedChannel channel;
  channel.replies = {"chatter", "NAME peer", "ARRAY cbdcadeeffggghhhiiijjkklj", "BESTMOVE G0H1"};
  const auto client = NewClient(channel);
  const auto game = NewGame("junqi:limit=31").value();
  const MoveRequest request = {.clock = {.remaining = std::chrono::seconds(60)}};
  EXPECT_FALSE(client->Greet(*NewGame("junqi4").value(), {}).ok());
  EXPECT_EQ(client->Greet(*game, {}).value(), "peer");
  ASSERT_EQ(client->NewGame(*game, 1, request), absl::OkStatus());
  for (const char* move : {"@abccddeeffggghhhiiijjkklj", "a6a7"}) {
    ASSERT_EQ(game->Play(move), absl::OkStatus());
    ASSERT_EQ(game->Play(client->Think(*game, request).value().move), absl::OkStatus());
    ASSERT_EQ(client->CatchUp(*game), absl::OkStatus());
  }
  ASSERT_EQ(client->EndGame(*game, Outcome::Win(1, "resignation")), absl::OkStatus());
  EXPECT_EQ(channel.sent, "INFO 1.0\nSTART 1 0060 31\nGO F4G4 2 A1\nRESULT 3 A1\nEND 1\n");
}

// The opponent never attacks if it can help it. Whether it is caught in time depends on the clock.
TEST(ContestEngine, PlaysWholeGamesAndClosesInNearTheLimit) {
  constexpr int kLimit = 14;
  constexpr int kNearLimit = 10;
  EngineChannel channel;
  const auto client = NewClient(channel);
  const MoveRequest request = {.clock = {.remaining = Milliseconds(0)}};
  int turns_near_limit = 0;
  for (const Seat seat : {0, 1}) {
    const auto opponent = testing::NewSession(absl::StrCat("junqi:limit=", kLimit), "random", seat);
    Game& game = opponent->game();
    ASSERT_EQ(client->NewGame(game, seat, request), absl::OkStatus());
    int quiet_plies = 0;
    while (!game.Result().finished) {
      std::vector<std::string> closing_moves;
      if (game.Plies() > 1) closing_moves = absl::StrSplit(*game.Ask("engage"), ' ');
      SearchRequest timid;
      timid.limits.avoided_moves = closing_moves;
      const std::string move = game.ToMove() == seat ? client->Think(game, request).value().move
                                                     : opponent->Search(timid).value().move();
      if (game.ToMove() == seat && kLimit - quiet_plies <= kNearLimit) {
        EXPECT_THAT(closing_moves, ::testing::Contains(move));
        ++turns_near_limit;
      }
      ASSERT_EQ(game.Play(move), absl::OkStatus());
      ASSERT_EQ(client->CatchUp(game), absl::OkStatus());
      quiet_plies = game.ReportAt(game.Plies() - 1, seat).ends_with(":m") ? quiet_plies + 1 : 0;
    }
    ASSERT_EQ(client->EndGame(game, game.Result()), absl::OkStatus());
  }
  EXPECT_GT(turns_near_limit, 0);
}

}  // namespace
}  // namespace qiyuan::junqi_contest
