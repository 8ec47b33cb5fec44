#include "eval/go/knowledge.h"

#include <algorithm>
#include <string>
#include <vector>

#include "eval/go/priors.h"
#include "eval/go/tactics.h"
#include "gmock/gmock.h"
#include "tests/rules/go/diagrams.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// The black stone at C7 has two liberties, and runs to the lower right after an atari from below.
constexpr char kLadder[] =
    "........./..O....../.OX....../.O......./........./........./........./........./......... O";

// Each side has a dead stone in the other's territory.
constexpr char kFinished[] = "..XO.../..XO.../O.XOOO./..XO..X/XXXO.../..XOOOO/..XO... X";

std::string OpinionOn(const Position& position, const std::string& question) {
  Rng rng(0);
  return Knowledge::Opinion(position, question, rng).value();
}

Position PlayedOut(Position position, Rng& rng) {
  const Knowledge knowledge;
  for (int plies = 0;; ++plies) {
    const Move move = knowledge.PlayoutMove(position, plies, rng);
    if (move == Move{}) return position;
    EXPECT_TRUE(move == kPass ||
                (position.board()[move.point] == kEmpty && position.IsLegal(move.point)));
    position.Play(move);
  }
}

TEST(GoTactics, ReadsLaddersAndTheirBreakers) {
  const Position position = Parse(kLadder).value();
  EXPECT_TRUE(LadderCatches(position.board(), At("C7"), At("D7")));
  EXPECT_FALSE(LadderCatches(position.board(), At("C7"), At("C6")));
  EXPECT_FALSE(EscapesByExtending(After(position, "D7").board(), At("C7")));
  EXPECT_TRUE(EscapesByExtending(After(position, "pass G3 D7").board(), At("C7")));
}

TEST(GoTactics, KnowsTheDeadShapes) {
  const auto vital = [](absl::string_view vertices) {
    std::vector<Point> space;
    for (const absl::string_view vertex : Words(vertices)) space.push_back(At(vertex));
    return VitalPoint(space);
  };
  EXPECT_EQ(vital("A1 B1 C1"), At("B1"));
  EXPECT_EQ(vital("A1 B1 C1 B2"), At("B1"));
  EXPECT_EQ(vital("A1 B1 C1 A2 B2"), At("B1"));
  EXPECT_EQ(vital("A1 B1 A2 B2 C2 B3"), At("B2"));
  EXPECT_EQ(vital("A1 B1 C1 D1"), kNoPoint);
  EXPECT_EQ(vital("A1 B1 C1 A2 B2 C2"), kNoPoint);
  const Position position = Parse("...../...../XXXXX/OOOOX/...OX X").value();
  EXPECT_EQ(NakadePoint(position.board(), At("A1"), kWhite), At("B1"));
}

TEST(GoTactics, SelfAtariMatchesPlayingTheMove) {
  Rng rng(2);
  const PlayoutPolicy policy;
  Position position(Board(9), {}, {});
  int self_ataris = 0;
  for (int plies = 0; plies < 80; ++plies) {
    for (const Point point : position.board().empties()) {
      if (!position.IsLegal(point)) continue;
      Board after = position.board();
      const bool expected =
          after.Place(point, position.mover()) == 0 && after.Liberties(point) == 1;
      EXPECT_EQ(IsSelfAtari(position.board(), point, position.mover()), expected);
      self_ataris += expected;
    }
    position.Play(policy.Choose(position, plies, rng));
  }
  EXPECT_GT(self_ataris, 0);
}

TEST(GoPlayouts, RewardTheSideWithMoreArea) {
  Rng rng(3);
  const Position position = Parse(kFinished).value();
  Knowledge knowledge;
  knowledge.PrepareSearch(position);
  float white = 0;
  for (int playout = 0; playout < 100; ++playout) {
    white += knowledge.Reward(PlayedOut(position, rng))[1];
  }
  EXPECT_GT(white, 85);
}

TEST(GoOpinions, LiftsDeadStonesBeforeCounting) {
  const Position position = Parse(kFinished).value();
  EXPECT_EQ(OpinionOn(position, "dead"), "G4\nA5");
  EXPECT_EQ(OpinionOn(position, "lead"), "-14.5");
  EXPECT_EQ(OpinionOn(position, "ending"), "lost");
  EXPECT_EQ(OpinionOn(After(position, "pass"), "ending"), "won");
  EXPECT_EQ(OpinionOn(After(Position(Board(9), {}, {}), "E5 C3 pass"), "ending"), "open");
}

TEST(GoOpinions, LeavesASekiStanding) {
  const Position position =
      Parse(".XXX.OX/OOOOOOX/XXXXXXX/.X.X.X./XXXXXXX/......./....... X").value();
  EXPECT_EQ(OpinionOn(position, "dead"), "");
  EXPECT_EQ(OpinionOn(position, "seki"), "A6 B6 C6 D6 E6 F6 F7\nB7 C7 D7");
}

TEST(GoKnowledge, PassesOnlyWhenTheBoardAsItStandsIsAWin) {
  const Position position = Parse(".XO../.XO../.XO.X/.XO../.XO.. O - 1", "komi=0.5").value();
  EXPECT_EQ(Knowledge::Probe(position), std::nullopt);
  const Position cleaned = Parse(".XO../.XO../.XO../.XO../.XO.. O - 1", "komi=0.5").value();
  EXPECT_EQ(Knowledge::Probe(cleaned), WinIn(1));
}

TEST(GoKnowledge, FavoursCapturesAndShunsHopelessEscapes) {
  const Position chased = After(Parse(kLadder).value(), "D7");
  const Position ignored = After(chased, "G7");
  const Move liberty = Move::At(At("C6"));
  const Move elsewhere = Move::At(At("F4"));
  EXPECT_LT(MoveWeight(chased, liberty), MoveWeight(chased, elsewhere));
  EXPECT_GT(MoveWeight(ignored, liberty), MoveWeight(ignored, elsewhere));
}

TEST(GoKnowledge, EvaluationPrefersTheCentreToTheCorner) {
  const Position empty(Board(9), {}, {});
  EXPECT_EQ(Knowledge::Evaluate(empty), 0);
  EXPECT_LT(Knowledge::Evaluate(After(empty, "E5")), Knowledge::Evaluate(After(empty, "A1")));
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::go
