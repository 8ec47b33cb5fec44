#include "eval/chinese_checkers/knowledge.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/player/session.h"
#include "gtest/gtest.h"
#include "rules/chinese_checkers/notation.h"
#include "tests/eval/learn/sums.h"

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
  Knowledge knowledge;
  EXPECT_GT(knowledge.Evaluate(two), 0);
  EXPECT_EQ(knowledge.EvaluateFor(two, 1), -knowledge.Evaluate(two));
  const Rewards three = knowledge.Reward(Position::Start({.seats = 3}));
  EXPECT_FLOAT_EQ(three[0] + three[1] + three[2], 1);
  EXPECT_GT(three[0], three[2]);
}

Position AfterRandomMove(Position position, Rng& rng) {
  MoveList moves;
  position.GenerateMoves(moves);
  position.Play(rng.Pick(moves));
  return position;
}

TEST(Formation, IsTheSumThatTrainingFits) {
  Rng rng(1);
  std::vector<Position> positions = {Position::Start({})};
  while (positions.size() < 60) positions.push_back(AfterRandomMove(positions.back(), rng));
  testing::ExpectEvaluationIsItsDescription<Knowledge>(positions, 2);
}

TEST(Formation, CostsTheSameFromEveryCornerAndInAMirror) {
  const Formation formation(*testing::RandomWeights(Knowledge::DefaultTraining()));
  const Position start = Position::Start({.seats = 6});
  for (Seat seat = 1; seat < 6; ++seat) {
    EXPECT_EQ(formation.Cost(start, seat), formation.Cost(start, 0));
  }
  const auto cost = [&](const std::string& rows) {
    return formation.Cost(Parse("B/BB/BBB/BBBB/13/12/11/10/" + rows + "/AAA/AA/A A 0"), 0);
  };
  EXPECT_EQ(cost("1A7/10/11/12/13/1AAA"), cost("7A1/10/11/12/13/AAA1"));
  EXPECT_NE(cost("1A7/10/11/12/13/1AAA"), cost("7A1/10/11/12/13/1AAA"));
}

// Of seat 0, with the other army standing still.
bool FinishesWithin(const Position& position, int moves) {
  if (position.HasFilledGoal(0)) return true;
  if (position.pieces(0).Without(kCornerHoles[kTop]).size() > moves) return false;
  MoveList list;
  position.GenerateMoves(list);
  return std::any_of(list.begin(), list.end(), [&](Move move) {
    Position next = position;
    next.Play(move);
    next.Play(Move::Pass());
    return FinishesWithin(next, moves - 1);
  });
}

TEST(Finish, TakesAsManyMovesAsBruteForceFinds) {
  const Position start = Parse("A/AA/AAA/1AAA/4A8/12/11/10/9/10/11/12/4BB7/BBBB/BBB/1B/1 A 0");
  Rng rng(2);
  std::array<int, 2> known = {};
  for (int trial = 0; trial < 40; ++trial) {
    Position position = start;
    for (int move = 0; move < 1 + trial % 5 && !position.Result().finished; ++move) {
      position = AfterRandomMove(position, rng);
      position.Play(Move::Pass());
    }
    const std::optional<int> moves = MovesToFinish(position, 0);
    ++known[moves.has_value()];
    EXPECT_EQ(FinishesWithin(position, moves.value_or(kLongestFinish)), moves.has_value());
    if (moves != 0) {
      EXPECT_FALSE(FinishesWithin(position, moves.value_or(1) - 1));
    }
  }
  EXPECT_GT(std::min(known[0], known[1]), 3);
}

TEST(Finish, DecidesTheRaceOnceTheArmiesHavePassed) {
  const std::string rows = "A/AA/AAA/1AAA/13/3A8/11/10/9/10/11/12/4B8/1BBB/BBB/BB/B";
  EXPECT_EQ(FinishScore(Parse(rows + " B 0")), kPresumedWin - 1);
  EXPECT_EQ(FinishScore(Parse(rows + " A 0")), 2 - kPresumedWin);
  EXPECT_EQ(FinishScore(Parse("A/AA/AAA/1AAA/4A8/3B8/11/10/9/10/11/12/13/1BBB/BBB/BB/B A 0")),
            std::nullopt);
}

TEST(Greedy, ScoresTheFallInSquaredDistance) {
  const Position start = Position::Start({});
  EXPECT_EQ(Knowledge::GreedyScore(start, *Notation::ParseMove(start, "k3-k5")), 14 * 14 - 12 * 12);
}

TEST(Searchers, FillAGoalRoundAPieceLeftAtHome) {
  for (const char* player : {"alphabeta", "mcts"}) {
    Session session(NewGame("chinese-checkers").value());
    ASSERT_EQ(session.SetOption("player", player), absl::OkStatus());
    Game& game = session.game();
    // B's piece stays on the tip, and another of its pieces steps to and fro in a side corner.
    ASSERT_EQ(game.SetPosition("B/2/3/4/B1BB5BBBB/10BB/11/4AA4/3AAA3/4AAA3/4AA5/12/13/4/3/2/1 A 0"),
              absl::OkStatus());
    for (int round = 0; round < 40 && !game.Result().finished; ++round) {
      ASSERT_EQ(game.Play(session.Search({.limits = {.nodes = 1000}})->move()), absl::OkStatus());
      if (game.Result().finished) break;
      ASSERT_EQ(game.Play(round % 2 == 0 ? "a13-b13" : "b13-a13"), absl::OkStatus());
    }
    EXPECT_TRUE(game.Result().WonBy(0)) << player << " " << *game.PositionText();
  }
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
