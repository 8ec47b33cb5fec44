#include <deque>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/protocol/gtp/client.h"
#include "gmock/gmock.h"

namespace qiyuan::gtp {
namespace {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// An engine that gives a fixed reply to some commands, and accepts all others.
class ScriptedEngine final : public Channel {
 public:
  absl::Status Send(absl::string_view text) override {
    heard.emplace_back(text);
    const std::string reply = replies.emplace(heard.back(), "=").first->second + "\n";
    lines_ = absl::StrSplit(reply, '\n');
    return absl::OkStatus();
  }
  absl::StatusOr<std::string> Receive() override {
    std::string line = lines_.front();
    lines_.pop_front();
    return line;
  }

  std::map<std::string, std::string> replies = {
      {"list_commands", "= genmove\nset_free_handicap\ntime_settings\ntime_left"}};
  std::vector<std::string> heard;

 private:
  std::deque<std::string> lines_;
};

TEST(GtpPlainClient, CarriesAHandicapGameInWholeSeconds) {
  const auto game = NewGame("go:size=9,handicap=2,komi=0.5");
  if (!game.ok()) GTEST_SKIP();
  ScriptedEngine engine;
  engine.replies["genmove white"] = "= e5";
  const std::unique_ptr<Client> client = NewClient(engine);
  const MoveRequest request = {.clock = {.per_move = 1500ms}};
  ASSERT_TRUE(client->Greet(**game, {{"level", "3"}}).ok());
  ASSERT_TRUE(client->NewGame(**game, 1, request).ok());
  EXPECT_EQ(client->Think(**game, request).value().move, "e5");
  ASSERT_TRUE((*game)->PlayAll("E5 pass").ok());
  ASSERT_TRUE(client->CatchUp(**game).ok());
  EXPECT_THAT(engine.heard,
              ElementsAre("list_commands", "boardsize 9", "level 3", "name", "clear_board",
                          "komi 0.5", "set_free_handicap C3 G7", "time_settings 0 2 1",
                          "time_left white 2 1", "genmove white", "play black pass"));
  EXPECT_THAT(client->Warnings(), ElementsAre(HasSubstr("rounded up")));
  engine.replies["genmove white"] = "= Resign";
  EXPECT_TRUE(client->Think(**game, request).value().resigned);
}

TEST(GtpPlainClient, LetsAnOthelloEngineRefuseAPassButNoOtherMove) {
  const auto game = NewGame("othello");
  if (!game.ok()) GTEST_SKIP();
  ScriptedEngine engine;
  engine.replies["play black pass"] = "? syntax error";
  engine.replies["play white E3"] = "? illegal move";
  const std::unique_ptr<Client> client = NewClient(engine);
  ASSERT_TRUE(client->Greet(**game, {}).ok());
  ASSERT_TRUE(client->NewGame(**game, 0, {}).ok());
  ASSERT_TRUE((*game)->PlayAll("d3 c3 b3 b2 f5 a3 a1 c1").ok());
  ASSERT_TRUE(client->CatchUp(**game).ok());
  EXPECT_THAT(engine.heard, Contains("play white C1"));
  EXPECT_EQ(client->Think(**game, {}).value().move, "pass");
  ASSERT_TRUE((*game)->Play("pass").ok());
  EXPECT_TRUE(client->CatchUp(**game).ok());
  ASSERT_TRUE((*game)->Play("e3").ok());
  EXPECT_FALSE(client->CatchUp(**game).ok());
}

TEST(GtpPlainClient, IsUsedOnlyForEnginesWithoutTheNativeCommands) {
  const auto game = NewGame("shogi");
  if (!game.ok()) GTEST_SKIP();
  ScriptedEngine engine;
  EXPECT_THAT(std::string(NewClient(engine)->Greet(**game, {}).status().message()),
              HasSubstr("cannot carry shogi"));
  engine.replies["list_commands"] = "= search\nset_game";
  EXPECT_TRUE(NewClient(engine)->Greet(**game, {}).ok());
}

}  // namespace
}  // namespace qiyuan::gtp
