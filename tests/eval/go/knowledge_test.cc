#include "eval/go/knowledge.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "eval/go/priors.h"
#include "eval/go/tactics.h"
#include "eval/go/traits.h"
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
  Knowledge knowledge;
  std::string by_network = knowledge.Opinion({{&position, 1}, {}}, question).value();
  knowledge.DropNetwork();
  EXPECT_EQ(knowledge.Opinion({{&position, 1}, {}}, question), by_network) << question;
  return by_network;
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
  const Knowledge knowledge;
  const auto edge = [&](const Position& position) {
    return knowledge.Order(position, liberty) - knowledge.Order(position, elsewhere);
  };
  EXPECT_LT(edge(chased), edge(After(Parse(kLadder).value(), "pass G3 D7")));
  EXPECT_GT(edge(ignored), 0);
}

TEST(GoPatterns, AreAlikeUnderEverySymmetryAndForBothColours) {
  constexpr int kSize = 13;
  for (int symmetry = 1; symmetry < 16; ++symmetry) {
    const auto image_of = [&](Point point) {
      const int column = (symmetry & 1) != 0 ? kSize - 1 - ColumnOf(point) : ColumnOf(point);
      const int row = (symmetry & 2) != 0 ? kSize - 1 - RowOf(point) : RowOf(point);
      return (symmetry & 4) != 0 ? PointAt(row, column) : PointAt(column, row);
    };
    Position position(Board(kSize), {}, {});
    Position image(Board(kSize), {}, {.colour = symmetry >= 8 ? kWhite : kBlack});
    Rng rng(symmetry);
    std::set<PatternKey> largest;
    for (int plies = 0; plies < 100; ++plies) {
      const Point point = PlayoutPolicy().Choose(position, plies, rng).point;
      const std::vector<PatternKey> keys = MovePolicy::Describe(position, point).patterns;
      ASSERT_EQ(MovePolicy::Describe(image, image_of(point)).patterns, keys);
      largest.insert(keys.back());
      position.Play(Move::At(point));
      image.Play(Move::At(image_of(point)));
    }
    EXPECT_GT(largest.size(), 95);
  }
}

TEST(GoPriors, AreTheSumsThatTrainingFits) {
  const auto weights = BuiltInWeights(MovePolicy::DefaultTraining());
  const MovePolicy policy(weights);
  Position position(Board(19), {}, {});
  Rng rng(4);
  int patterns = 0;
  for (int plies = 0; plies < 200; ++plies) {
    const Point point = PlayoutPolicy().Choose(position, plies, rng).point;
    const FeatureVector description = MovePolicy::Describe(position, point);
    int sum = 0;
    for (const Term term : description.terms) sum += weights->table[term.index()];
    for (const PatternKey key : description.patterns) {
      const auto found = std::ranges::lower_bound(weights->patterns, key);
      if (found == weights->patterns.end() || *found != key) continue;
      sum += weights->table[kTraits + (found - weights->patterns.begin())];
      ++patterns;
    }
    EXPECT_EQ(policy.Of(position, point), sum);
    position.Play(Move::At(point));
  }
  EXPECT_GT(patterns, 400);
}

TEST(GoKnowledge, PlayoutsDoNotTakeAHandicapGameAsDecided) {
  const auto black_share = [](const char* handicap) {
    const Position start =
        Parse(
            "........./........./..X...X../........./........./........./..X...X../........./"
            "......... O - 0 0 0 " +
                std::string(handicap),
            "komi=0.5,compensation=0")
            .value();
    Knowledge knowledge;
    knowledge.PrepareSearch(start);
    Rng rng(5);
    float black = 0;
    for (int playout = 0; playout < 200; ++playout) {
      black += knowledge.Reward(PlayedOut(start, rng))[0] / 200;
    }
    return black;
  };
  EXPECT_GT(black_share("0"), 0.7);
  EXPECT_NEAR(black_share("4"), 0.5, 0.15);
}

TEST(GoKnowledge, EvaluationPrefersTheCentreToTheCorner) {
  const Position empty(Board(9), {}, {});
  EXPECT_EQ(Knowledge::Evaluate(empty), 0);
  EXPECT_LT(Knowledge::Evaluate(After(empty, "E5")), Knowledge::Evaluate(After(empty, "A1")));
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::go
