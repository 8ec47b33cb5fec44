#include "engine/library/qiyuan/engine.h"

#include <algorithm>
#include <stdexcept>

#include "gmock/gmock.h"
#include "rules/common/status.h"

namespace qiyuan {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

bool HasGame(const std::string& name) {
  const std::vector<std::string> games = Engine::Games();
  return std::count(games.begin(), games.end(), name) > 0;
}

auto IsRefusedFor(const std::string& cause) {
  return ThrowsMessage<std::invalid_argument>(HasSubstr(cause));
}

TEST(Library, ChoosesPlaysAndTakesBackAMoveInEveryGame) {
  ASSERT_FALSE(Engine::Games().empty());
  for (const std::string& game : Engine::Games()) {
    SCOPED_TRACE(game);
    Engine engine(game);
    engine.SetOption("hash", "1");
    const std::string start = engine.Position();
    const Engine::Choice choice = engine.Search({.nodes = 20});
    EXPECT_EQ(engine.Position(), start);
    engine.Play(choice.move);
    EXPECT_NE(engine.Position(), start);
    EXPECT_TRUE(engine.Undo());
    EXPECT_EQ(engine.Position(), start);
    EXPECT_FALSE(engine.Undo());
  }
}

TEST(Library, ReportsTheEndOfAGame) {
  if (!HasGame("othello")) GTEST_SKIP();
  Engine engine("othello");
  engine.Play("e6 f4 e3 f6 g5 d6 e7 f5");
  EXPECT_EQ(engine.Result(), "ongoing");
  EXPECT_EQ(engine.ToMove(), 0);
  EXPECT_THAT(engine.LegalMoves(), Contains("c5"));
  engine.Play("c5");
  EXPECT_EQ(engine.Result(), "win 0");
  EXPECT_THAT(engine.LegalMoves(), IsEmpty());
  EXPECT_THAT([&] { engine.Search({}); }, IsRefusedFor("the game is over"));
}

TEST(Library, RefusesBadInputAndChangesNothing) {
  if (!HasGame("othello")) GTEST_SKIP();
  EXPECT_THAT([] { Engine("chess"); }, IsRefusedFor("othello"));
  Engine engine("othello");
  const std::string start = engine.Position();
  EXPECT_THAT([&] { engine.Play("f5 a1"); }, IsRefusedFor("a1"));
  EXPECT_THAT([&] { engine.SetOption("threads", "0"); }, IsRefusedFor("threads"));
  EXPECT_THAT([&] { engine.View(2); }, IsRefusedFor("seat"));
  EXPECT_THAT([&] { engine.Report(0); }, IsRefusedFor("no move"));
  EXPECT_THAT([&] { engine.SetView(-1, start); }, IsRefusedFor("seat"));
  EXPECT_THAT([&] { engine.Search({.depth = -1}); }, IsRefusedFor("negative"));
  EXPECT_THAT([&] { engine.Search({.time = std::chrono::milliseconds::max()}); },
              IsRefusedFor("at most"));
  EXPECT_THROW(engine.SetPosition("nonsense"), std::invalid_argument);
  EXPECT_EQ(engine.Position(), start);
}

TEST(Library, PlaysFromOneSeatsView) {
  if (!HasGame("doudizhu")) GTEST_SKIP();
  Engine table("doudizhu", 7);
  EXPECT_NE(table.Position(), Engine("doudizhu", 8).Position());
  const int seat = table.ToMove();
  Engine guest("doudizhu");
  guest.SetView(seat, table.View(seat));
  EXPECT_THROW(guest.Position(), std::exception);
  const std::string move = guest.Search({.nodes = 20}).move;
  table.Play(move);
  guest.Observe(table.Report(seat));
  EXPECT_THROW(guest.Report((seat + 1) % 3), std::exception);
  EXPECT_EQ(guest.View(seat), table.View(seat));
}

}  // namespace
}  // namespace qiyuan
