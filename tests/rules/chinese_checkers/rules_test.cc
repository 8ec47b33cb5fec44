#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "rules/chinese_checkers/notation.h"
#include "tests/support/cause.h"

namespace qiyuan::inline QIYUAN_ISA::chinese_checkers {
namespace {

using ::testing::HasSubstr;
using HolePairs = std::multiset<std::pair<Hole, Hole>>;

GameSpec Spec(absl::string_view options = "") {
  return GameSpec::Parse("chinese-checkers", options, Notation::Options()).value();
}

// The moves as the rules word them, hole by hole.
HolePairs PlainMoves(const Position& position) {
  const auto taken = [&](Point at) { return at.OnStar() && position.occupied().Has(at.hole()); };
  const auto vacant = [&](Point at) { return at.OnStar() && !taken(at); };
  HolePairs moves;
  position.pieces(position.ToMove()).ForEach([&](Hole from) {
    std::set<Hole> ends;
    for (std::vector<Point> open = {kPointOfHole[from]}; !open.empty();) {
      const Point here = open.back();
      open.pop_back();
      for (const Point step : kSteps) {
        const Point landing = here + step + step;
        if (taken(here + step) && vacant(landing) && ends.insert(landing.hole()).second) {
          open.push_back(landing);
        }
      }
    }
    for (const Point step : kSteps) {
      if (vacant(kPointOfHole[from] + step)) ends.insert((kPointOfHole[from] + step).hole());
    }
    for (const Hole to : ends) {
      if (position.Stops().Has(to)) moves.emplace(from, to);
    }
  });
  return moves;
}

Position Scattered(const Rules& rules, Rng& rng) {
  auto points = kPoints;
  rng.Shuffle(points);
  Armies armies = {};
  for (int piece = 0; piece < rules.seats * kPieces; ++piece) {
    armies[piece / kPieces].Flip(points[piece].hole());
  }
  return {rules, armies, rng.Below(rules.seats), 0};
}

TEST(Star, HasSixCornersOfTenAmong121Holes) {
  EXPECT_EQ(kStar.size(), 121);
  for (const HoleSet& corner : kCornerHoles) EXPECT_EQ(corner.size(), kPieces);
}

TEST(MoveGeneration, MatchesAPlainSearchAllOverTheStar) {
  Rng rng(1);
  for (int trial = 0; trial < 600; ++trial) {
    const Rules rules = {.seats = rng.Pick(std::vector{2, 3, 4, 6}),
                         .own_pieces_only = true,
                         .transit_corners = trial % 2 == 0};
    const Position position = Scattered(rules, rng);
    MoveList moves;
    position.GenerateMoves(moves);
    HolePairs generated;
    for (const Move move : moves) generated.emplace(move.from, move.to);
    ASSERT_EQ(generated, PlainMoves(position)) << Notation::PositionText(position);
    ASSERT_EQ(position.CountMoves(), moves.size());
  }
}

TEST(Position, EqualsItsOwnTextAfterEveryMove) {
  Rng rng(2);
  const GameSpec spec = Spec("players=4,rounds=50");
  for (Position position = *Notation::Start(spec, rng); !position.Result().finished;) {
    MoveList moves;
    position.GenerateMoves(moves);
    position.Play(rng.Pick(moves));
    const Position parsed = *Notation::ParsePosition(spec, Notation::PositionText(position));
    ASSERT_EQ(parsed.Key(), position.Key());
    ASSERT_EQ(parsed.occupied().words, position.occupied().words);
    ASSERT_EQ(parsed.Result().winners, position.Result().winners);
  }
}

TEST(PositionText, RefusesTheImpossible) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA A 0", "17 rows"},
           {"B/BB/BBB/BBBB/12/12/11/10/9/10/11/12/13/AAAA/AAA/AA/A A 0", "row 13 must be 13"},
           {"B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA/AA A 0", "row 1 must be 1"},
           {"C/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA/A A 0", "A to B"},
           {"B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA/1 A 0", "9 pieces"},
           {"B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA/A C 0", "no seat"},
           {"A/AA/AAA/AAAA/13/12/11/10/9/10/11/12/13/BBBB/BBB/BB/B A 0", "two goals"}}) {
    EXPECT_THAT(Cause(Notation::ParsePosition(Spec(), text)), HasSubstr(cause));
  }
}

TEST(MoveText, ForgivesCaseAndSpacingAndSaysWhyAMoveIsIllegal) {
  const Position start = Position::Start({.transit_corners = true});
  EXPECT_EQ(Notation::MoveText(start, *Notation::ParseMove(start, " K3 k5")), "k3-k5");
  for (const auto& [move, cause] :
       std::map<std::string, std::string>{{"pass", "only when it has no move"},
                                          {"k3", "first and its last hole"},
                                          {"j4-i4", "i4 is off the star"},
                                          {"k3-k3", "where it began"},
                                          {"i9-i10", "no piece on i9"},
                                          {"e14-e13", "another seat's"},
                                          {"m1-k3", "k3 is taken"},
                                          {"m3-o5", "pass through"},
                                          {"j4-k5", "never mix"},
                                          {"j4-j6", "no chain of hops"}}) {
    EXPECT_THAT(Cause(Notation::ParseMove(start, move)), HasSubstr(cause));
  }
}

TEST(Diagram, NamesTheEndsOfEachRow) {
  const std::string diagram = Notation::Diagram(Position::Start({}), Glyphs::kAscii);
  EXPECT_THAT(diagram,
              HasSubstr("\n         e14  B B B B  h14\na13  . . . . . . . . . . . . .  m13"));
  EXPECT_THAT(diagram, HasSubstr("A (seat 0) to move, towards e17\n"));
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::chinese_checkers
