#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "rules/common/text.h"
#include "rules/dasanqi/notation.h"
#include "rules/dasanqi/point_names.h"
#include "tests/support/cause.h"

namespace qiyuan::dasanqi {
namespace {

using ::testing::HasSubstr;

constexpr char kStart[] = "........................ X 12 12 0";

absl::StatusOr<Position> Parse(absl::string_view text, absl::string_view options = "") {
  return Notation::ParsePosition(*GameSpec::Parse("dasanqi", options, Notation::Options()), text);
}

Position After(absl::string_view moves, absl::string_view options = "") {
  Position position = Parse(kStart, options).value();
  for (const absl::string_view move : Words(moves)) {
    position.Play(Notation::ParseMove(position, move).value());
  }
  return position;
}

std::string WhyNot(const Position& position, absl::string_view move) {
  return Cause(Notation::ParseMove(position, move));
}

std::string WhyImpossible(absl::string_view text, absl::string_view options = "") {
  return Cause(Parse(text, options));
}

std::set<std::string> LegalMoves(const Position& position) {
  Position::MoveList moves;
  position.GenerateMoves(moves);
  std::set<std::string> texts;
  for (const Move move : moves) texts.insert(Notation::MoveText(position, move));
  EXPECT_EQ(texts.size(), moves.size());
  return texts;
}

TEST(DasanqiGrid, HasItsLinesAndAdjacentPairs) {
  for (const bool diagonals : {true, false}) {
    const Grid grid(diagonals);
    int line_points = 0;
    for (const Points point : kReadingOrder) {
      line_points += grid.ClosingsOf(kAllPoints).MillsAt(point);
    }
    EXPECT_EQ(line_points / 3, diagonals ? 20 : 16);
    EXPECT_EQ(grid.CountSteps(kAllPoints, kAllPoints) / 2, diagonals ? 40 : 32);
  }
}

TEST(DasanqiGrid, ReachableMillsAreThoseThatAStepCloses) {
  Rng rng(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Grid grid(trial % 2 == 0);
    const Points stones = rng.Next() & kAllPoints;
    Points closed = 0;
    for (Points rest = stones; rest != 0;) {
      const Points origin = PopPoint(rest);
      closed |= grid.Neighbours(origin) & grid.ClosingsOf(stones ^ origin).Any();
    }
    ASSERT_EQ(grid.Reachable(grid.ClosingsOf(stones), stones) & ~stones, closed & ~stones);
  }
}

TEST(DasanqiPosition, ATripleMillTakesAnyThree) {
  const Position position = Parse(".XXXOOXOOXOOOOOOO....X.. X 1 1 0").value();
  int triples = 0;
  for (const std::string& move : LegalMoves(position)) triples += move.starts_with("a7x") ? 1 : 0;
  EXPECT_EQ(triples, 165);
}

TEST(DasanqiPosition, ProtectionIsJudgedAnewAfterEachRemoval) {
  // O has only the mills c3 d3 e3 and b2 d2 f2. Breaking one exposes the rest of it alone.
  const Position position = Parse(".XXX..X........OOOOOO... X 5 5 0", "protect=true").value();
  EXPECT_TRUE(LegalMoves(position).contains("a7xc3xe3"));
  EXPECT_FALSE(LegalMoves(position).contains("a7xc3xf2"));
  EXPECT_EQ(WhyNot(position, "A7 xe3 xc3"), "");
  EXPECT_THAT(WhyNot(position, "a7xc3xf2"), HasSubstr("safe"));
}

TEST(DasanqiPosition, TheLastPlacementLiftsTheBlocksAndTheSecondSeatStepsFirst) {
  Position position = Parse("X*X**OXOXXOX*O.XXOOOXXOO O 0 1 0").value();
  position.Play(*Notation::ParseMove(position, "g4"));
  EXPECT_EQ(Notation::PositionText(position), "X.X..OXOXXOX.OOXXOOOXXOO O 0 0 0");
}

TEST(DasanqiPosition, KeysTellBlocksAndHandsApart) {
  const HashKey key = Parse("XO...................... X 10 10 0")->Key();
  EXPECT_NE(key, Parse("XO*..................... X 10 10 0")->Key());
  EXPECT_NE(key, Parse("XO...................... X 9 9 0")->Key());
}

TEST(DasanqiPosition, SearchRulesOnTheFirstRepetitionAndTheRefereeOnTheSecond) {
  Position position = Parse("X......................O X 0 0 0").value();
  std::vector<HashKey> path = {position.LeaveFootprint()};
  for (const bool third_occurrence : {false, true}) {
    for (const absl::string_view move : Words("a7-d7 g1-d1 d7-a7 d1-g1")) {
      EXPECT_FALSE(position.JudgePath(path, Judge::kReferee).finished);
      position.Play(*Notation::ParseMove(position, move));
      path.push_back(position.LeaveFootprint());
    }
    EXPECT_TRUE(position.JudgePath(path, Judge::kSearch).IsDraw());
    EXPECT_EQ(position.JudgePath(path, Judge::kReferee).IsDraw(), third_occurrence);
  }
}

TEST(DasanqiNotation, SaysWhyAMoveIsIllegal) {
  const Position placing = After("a7 a1 b6 d1");
  EXPECT_THAT(WhyNot(placing, "a1"), HasSubstr("occupied"));
  EXPECT_THAT(WhyNot(placing, "d4"), HasSubstr("not a point"));
  EXPECT_THAT(WhyNot(placing, "a7-d7"), HasSubstr("until all are placed"));
  EXPECT_THAT(WhyNot(placing, "c5"), HasSubstr("exactly 1"));
  EXPECT_THAT(WhyNot(placing, "c5xa7"), HasSubstr("no enemy stone on a7"));
  EXPECT_THAT(WhyNot(placing, "c5xa1xa1"), HasSubstr("twice"));
  EXPECT_THAT(WhyNot(placing, "g7xa1"), HasSubstr("only a mill"));
  EXPECT_THAT(WhyNot(placing, "c5x"), HasSubstr("a move is like"));
  EXPECT_THAT(WhyNot(placing, "pass"), HasSubstr("no passing"));
  EXPECT_THAT(WhyNot(After("a7 a1 b6 d1 c5xa1"), "a1"), HasSubstr("blocked"));

  const Position moving = Parse("X......................O X 0 0 0").value();
  EXPECT_THAT(WhyNot(moving, "d7"), HasSubstr("a step"));
  EXPECT_THAT(WhyNot(moving, "g1-d1"), HasSubstr("no stone on g1"));
  EXPECT_THAT(WhyNot(moving, "a7-g7"), HasSubstr("not adjacent"));
}

TEST(DasanqiNotation, RefusesImpossiblePositions) {
  EXPECT_THAT(WhyImpossible("X*O..................... X 0 0 0"), HasSubstr("blocks lift"));
  EXPECT_THAT(WhyImpossible("X*O..................... X 5 5 0", "block=false"), HasSubstr("block"));
  EXPECT_THAT(WhyImpossible("........................ O 12 12 0"), HasSubstr("hands"));
  EXPECT_THAT(WhyImpossible("........................ X 1 0 0"), HasSubstr("hands"));
  EXPECT_THAT(WhyImpossible("X....................... X 12 12 0"), HasSubstr("more than 12"));
  EXPECT_THAT(WhyImpossible("*....................... X 12 12 0"), HasSubstr("fewer free"));
  EXPECT_THAT(WhyImpossible("*....................... X 9 9 0", "stones=9"), HasSubstr("removed"));
  EXPECT_THAT(WhyImpossible("........................ X 0 0 0"), HasSubstr("too few"));
  EXPECT_THAT(WhyImpossible("........................ X 12 12 3"), HasSubstr("quiet"));
  EXPECT_THAT(WhyImpossible("....................... X 12 12 0"), HasSubstr("not 23"));
}

TEST(DasanqiNotation, DrawsDiagonalsOnlyWhereTheyAreLines) {
  EXPECT_THAT(Notation::Diagram(After("a7 g7"), Glyphs::kAscii),
              testing::StartsWith("7 X--------.--------O\n  | \\"));
  EXPECT_THAT(Notation::Diagram(After("", "diagonals=false"), Glyphs::kAscii),
              testing::Not(HasSubstr("/")));
}

}  // namespace
}  // namespace qiyuan::dasanqi
