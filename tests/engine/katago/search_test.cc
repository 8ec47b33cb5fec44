// MCTS with a network. Weights drawn at random leave all of the work to the search.

#include "engine/player/session.h"
#include "gmock/gmock.h"
#include "tests/engine/katago/conversation.h"
#include "tests/support/cause.h"
#include "tests/support/tiny_model.h"

namespace qiyuan::katago {
namespace {

class NetworkSearch : public NeedsGo {
 protected:
  void Start(const std::string& spec, const std::string& position = "startpos") {
    session_.emplace(NewGame(spec).value());
    Set("network", testing::TinyModelPath(8));
    ASSERT_TRUE(session_->game().SetPosition(position).ok());
  }
  void Set(const std::string& name, const std::string& value) {
    ASSERT_EQ(Cause(session_->SetOption(name, value)), "");
  }
  SearchReport Search(const SearchLimits& limits) {
    return session_->Search({.limits = limits}).value();
  }

  std::optional<Session> session_;
};

TEST_F(NetworkSearch, RepeatsFromASeedAndKeepsItsTree) {
  Start("go:size=5");
  const SearchReport first = Search({.nodes = 60});
  session_->Clear();
  const SearchReport again = Search({.nodes = 60});
  EXPECT_EQ(again.lines[0].moves, first.lines[0].moves);
  EXPECT_EQ(again.forecast->utility, first.forecast->utility);
  ASSERT_TRUE(session_->game().Play(first.move()).ok());
  EXPECT_EQ(Search({.nodes = 1}).forecast->visits, first.lines[0].visits);
  EXPECT_EQ(Search({.nodes = 1, .forecast = {.starts_afresh = true}}).forecast->visits, 1);
}

TEST_F(NetworkSearch, FindsTranspositionsInItsCache) {
  Start("go:size=3");
  const SearchReport report = Search({.nodes = 300});
  EXPECT_EQ(report.nodes, 300);
  EXPECT_LT(report.evaluations, 280);
}

TEST_F(NetworkSearch, GoesOnOnTwoThreadsWhenItsMemoryIsFull) {
  Start("go:size=7");
  Set("hash", "1");
  Set("threads", "2");
  const SearchReport report = Search({.nodes = 1500});
  EXPECT_GE(report.forecast->visits, 1500);
  EXPECT_GT(report.hash_permille, 200);
  EXPECT_LT(report.hash_permille, 1000);
}

// White wins if the black stone on its side is dead, and loses if that is counted as it stands.
constexpr char kPassedOver[] = ".XO../XXO.X/.XO../XXO../.XO.. O - 1";

TEST_F(NetworkSearch, CountsAnEndingAsItStandsUnlessItWillBeAgreed) {
  Start("go:size=5,komi=0.5", kPassedOver);
  const SearchReport counted = Search({.nodes = 5, .only_moves = {"pass"}});
  EXPECT_EQ(counted.lines[0].win_rate, 0);
  EXPECT_EQ(counted.lines[0].forecast->outlook.lead, -5.5);
  EXPECT_NE(Search({.nodes = 100}).move(), "pass");
  EXPECT_GT(Search({.nodes = 5, .only_moves = {"pass"}, .forecast = {.ends_by_agreement = true}})
                .lines[0]
                .win_rate,
            0);
}

TEST_F(NetworkSearch, PassesIntoALossOnlyWithoutHope) {
  // As it stands White loses by 2.5 points, and the fight on the right would mostly cost far more.
  Start("go:size=9",
        "..OOXXX.X/.OO.OXOX./X.OOOXOXO/OOOXXXOO./XXOXOOO.O/.XXXOXO.O/....XXXOO/.X.X.XXOO/....XXXXO "
        "O");
  Set("network", "builtin");
  EXPECT_NE(Search({.nodes = 200}).move(), "pass");
  Start("go:size=7", "X.X.XO./.XXXXOO/X.X.XO./.XXXXOO/X.X.XO./.XXXXOO/X.X.XO. O - 1");
  Set("network", "builtin");
  EXPECT_EQ(Search({.nodes = 200}).move(), "pass");
}

TEST_F(NetworkSearch, TakesAWinningPassThatItsPolicyOverlooks) {
  Start("go:size=5,komi=20", kPassedOver);
  EXPECT_EQ(Search({.nodes = 2}).move(), "pass");
}

TEST_F(NetworkSearch, GivesWayToPlayouts) {
  Start("go:size=7");
  const auto uses_network = [&] { return Search({.nodes = 2}).forecast.has_value(); };
  Set("level", "6");
  EXPECT_FALSE(uses_network());
  Set("level", "7");
  EXPECT_TRUE(uses_network());
  Set("network", "none");
  EXPECT_FALSE(uses_network());
  Set("network", "");
  EXPECT_TRUE(uses_network());
  EXPECT_THAT(Cause(session_->SetOption("network", "no-such.bin.gz")),
              ::testing::HasSubstr("no-such"));
  EXPECT_TRUE(uses_network());
  ASSERT_TRUE(session_->SetGame("go:size=6").ok());
  EXPECT_FALSE(uses_network());
  Set("network", "builtin");
  EXPECT_TRUE(uses_network());
  Set("network", "");
  ASSERT_TRUE(session_->SetGame("go:size=7").ok());
  Set("weights", "none");
  EXPECT_FALSE(uses_network());
}

}  // namespace
}  // namespace qiyuan::katago
