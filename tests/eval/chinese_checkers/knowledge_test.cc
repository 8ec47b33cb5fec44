#include "eval/chinese_checkers/knowledge.h"

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "engine/session.h"
#include "gtest/gtest.h"
#include "rules/chinese_checkers/notation.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

Position Parse(absl::string_view text) {
  const GameSpec spec = GameSpec::Parse("chinese-checkers", "", Notation::Options()).value();
  return Notation::ParsePosition(spec, text).value();
}

// Seat 1 is `player`, and every other seat is greedy.
Outcome PlayAgainstGreedy(int seats, absl::string_view player) {
  Session session(NewGame(absl::StrCat("chinese-checkers:players=", seats)).value());
  Session greedy(session.game().Clone());
  EXPECT_TRUE(session.SetOption("player", player).ok());
  EXPECT_TRUE(greedy.SetOption("player", "greedy").ok());
  while (!session.game().Result().finished) {
    Session& mover = session.game().ToMove() == 1 ? session : greedy;
    const std::string move = mover.Search({.limits = {.nodes = 1000}}).value().move();
    EXPECT_TRUE(session.game().Play(move).ok() && greedy.game().Play(move).ok());
  }
  return session.game().Result();
}

TEST(Race, CostsTheSameFromEveryCorner) {
  const Position start = Position::Start({.seats = 6});
  for (Seat seat = 1; seat < 6; ++seat) {
    EXPECT_EQ(CostToFinish(start, seat), CostToFinish(start, 0));
  }
}

TEST(Race, LeadsTheLastPieceToTheLastHole) {
  const Position near = Parse("A/AA/AAA/1AAA/5A7/12/11/10/9/BBBBBBBBBB/11/12/13/4/3/2/1 A 0");
  const Position far = Parse("A/AA/AAA/AAA1/5A7/12/11/10/9/BBBBBBBBBB/11/12/13/4/3/2/1 A 0");
  EXPECT_LT(CostToFinish(near, 0), CostToFinish(far, 0));
}

TEST(Race, IsZeroSumForTwoAndSharedOutForMore) {
  const Position two = Position::Start({});
  EXPECT_GT(Knowledge::Evaluate(two), 0);
  EXPECT_EQ(Knowledge::EvaluateFor(two, 1), -Knowledge::Evaluate(two));
  const Rewards three = Knowledge::Reward(Position::Start({.seats = 3}));
  EXPECT_FLOAT_EQ(three[0] + three[1] + three[2], 1);
  EXPECT_GT(three[0], three[2]);
}

TEST(Greedy, ScoresTheFallInSquaredDistance) {
  const Position start = Position::Start({});
  EXPECT_EQ(Knowledge::GreedyScore(start, *Notation::ParseMove(start, "k3-k5")), 14 * 14 - 12 * 12);
}

TEST(Searchers, FillTheirGoalBeforeGreedyDoes) {
  for (const int seats : {2, 3}) {
    for (const char* player : {"alphabeta", "mcts"}) {
      const Outcome outcome = PlayAgainstGreedy(seats, player);
      EXPECT_TRUE(outcome.WonBy(1)) << player << " among " << seats;
      EXPECT_STREQ(outcome.reason, "goal filled");
    }
  }
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
