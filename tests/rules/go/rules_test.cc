#include <set>
#include <string>

#include "gmock/gmock.h"
#include "rules/path.h"
#include "tests/rules/go/diagrams.h"
#include "tests/support/cause.h"

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;

absl::StatusOr<Position> Start(absl::string_view settings) {
  Rng rng(0);
  return Notation::Start(Spec(settings), rng);
}

void ExpectChainMatchesWalk(const Board& board, Point head) {
  std::set<Point> liberties;
  int stones = 0;
  board.ForEachStone(head, [&](Point stone) {
    ++stones;
    for (const int side : kSides) {
      if (board[stone + side] == kEmpty) liberties.insert(stone + side);
      EXPECT_EQ(board[stone + side] == board[head], board.Head(stone + side) == head);
    }
  });
  const Chain& chain = board.ChainAt(head);
  EXPECT_EQ(chain.stones(), stones);
  ASSERT_EQ(chain.liberties(), liberties.size());
  if (liberties.size() == 1) {
    EXPECT_EQ(chain.OnlyLiberty(), *liberties.begin());
  } else if (liberties.size() == 2) {
    EXPECT_THAT(chain.BothLiberties(), ElementsAreArray(liberties));
  }
}

void ExpectBoardMatchesStones(const Board& board) {
  std::multiset<Point> empties;
  board.ForEachPoint([&](Point point) {
    unsigned around = 0;
    for (int index = 0; index < 8; ++index) around |= board[point + kAround[index]] << 2 * index;
    EXPECT_EQ(board.Around(point), around);
    if (board[point] == kEmpty) empties.insert(point);
    if (board.Head(point) == point) ExpectChainMatchesWalk(board, point);
  });
  EXPECT_EQ(empties, std::multiset<Point>(board.empties().begin(), board.empties().end()));
}

TEST(GoBoard, IncrementalStateEqualsRecomputedState) {
  Rng rng(1);
  for (const int size : {2, 5, 9, 19}) {
    Position position = Start(absl::StrCat("size=", size)).value();
    for (int ply = 0; ply < 700 && !position.IsOver() && !HasFailure(); ++ply) {
      Position::MoveList moves;
      position.GenerateMoves(moves);
      if (moves.size() > 1) moves.Resize(moves.size() - 1);  // Without the pass.
      const Move move = rng.Pick(moves);
      const Board before = position.board();
      const Colour mover = position.mover();
      position.Play(move);
      EXPECT_EQ(position.board().key(),
                move == kPass ? before.key() : before.KeyAfter(move.point, mover));
      ExpectBoardMatchesStones(position.board());
      EXPECT_EQ(Parse(Notation::PositionText(position)).value().Key(), position.Key());
    }
  }
}

TEST(GoRules, SaysWhyAMoveIsIllegal) {
  const Position position = After(Parse(".XO../XO.O./.XO../X..../.X... X").value(), "C4");
  EXPECT_EQ(Notation::PositionText(position), ".XO../X.XO./.XO../X..../.X... O B4 0 1 0 0");
  EXPECT_THAT(Cause(Notation::ParseMove(position, "b4")), HasSubstr("ko"));
  EXPECT_THAT(Cause(Notation::ParseMove(position, "A1")), HasSubstr("suicide"));
  EXPECT_THAT(Cause(Notation::ParseMove(position, "C4")), HasSubstr("occupied"));
  for (const char* text : {"F1", "A6", "A0", "I1", "A", "", "A+1", "A1x", "A99999999999"}) {
    EXPECT_THAT(Cause(Notation::ParseMove(position, text)), HasSubstr("A1 to E5")) << text;
  }
  EXPECT_TRUE(Notation::ParseMove(position, " e 1").ok());
}

TEST(GoRules, BansARepeatedColouringWhoeverWasToMove) {
  Position position = Start("size=2").value();
  Path<Position> path;
  path.Push(position);
  for (const absl::string_view move : Words("B1 B2 A2 pass B2 A1 B2 B1 A2 A1 pass B1")) {
    position = After(position, move);
    path.Push(position);
  }
  EXPECT_STREQ(path.Ban(position, Move::At(At("B2"))), "superko");
  EXPECT_EQ(path.Ban(position, Move::At(At("A2"))), nullptr);
  EXPECT_EQ(path.Ban(position, kPass), nullptr);
}

TEST(GoRules, RefusesImpossiblePositions) {
  EXPECT_THAT(Cause(Parse("XO./O../... X")), HasSubstr("no liberty"));
  EXPECT_THAT(Cause(Parse(".../O../XO. X")), HasSubstr("no liberty"));
  EXPECT_THAT(Cause(Parse(".../... X")), HasSubstr("3 rows"));
  EXPECT_THAT(Cause(Parse(".../..../... X")), HasSubstr("row 2"));
  EXPECT_THAT(Cause(Parse(".../.Z./... X")), HasSubstr("only . X and O"));
  EXPECT_THAT(Cause(Parse(".../.../... Z")), HasSubstr("to move"));
  EXPECT_THAT(Cause(Parse(".../.../... X B2")), HasSubstr("no ko"));
  EXPECT_THAT(Cause(Parse(".../.../... X - 3")), HasSubstr("passes"));
  EXPECT_THAT(Cause(Start("komi=0.3")), HasSubstr("multiple of 0.5"));
  EXPECT_THAT(Cause(Start("handicap=1")), HasSubstr("at least 2"));
  EXPECT_THAT(Cause(Start("size=8,handicap=5")), HasSubstr("at most 4"));
}

TEST(GoRules, HandicapStonesStandOnStarPointsAndAreCompensated) {
  const Position position = Start("handicap=7").value();
  for (const absl::string_view vertex : Words("D4 Q16 D16 Q4 D10 Q10 K10")) {
    EXPECT_EQ(position.board()[At(vertex)], kBlack) << vertex;
  }
  EXPECT_EQ(position.board().empties().size(), 361 - 7);
  EXPECT_EQ(position.mover(), kWhite);
  EXPECT_EQ(position.Points(1), 14.5);
  EXPECT_EQ(Start("handicap=7,compensation=n-1")->Points(1), 13.5);
  EXPECT_EQ(Start("handicap=7,compensation=0")->Points(1), 7.5);
  EXPECT_EQ(Start("handicap=7,scoring=territory")->Points(1), 7.5);
}

TEST(GoRules, CountsAreaOrTerritoryWithDeadStonesLifted) {
  const char* text = ".XO../.XO../.XO.X/.XO../.XO.. X - 0 2 1";
  const Position area = Parse(text, "komi=0.5").value();
  const Position territory = Parse(text, "komi=0.5,scoring=territory").value();
  EXPECT_THAT(area.ledger().Count(area.board()), ElementsAre(11, 5.5));
  EXPECT_THAT(territory.ledger().Count(area.board()), ElementsAre(7, 1.5));
  PointSet dead = {};
  dead[At("E3")] = true;
  EXPECT_THAT(area.ledger().Count(area.board(), dead), ElementsAre(10, 15.5));
  EXPECT_THAT(territory.ledger().Count(area.board(), dead), ElementsAre(7, 12.5));
}

TEST(GoRules, GivingTheTurnReopensAFinishedGame) {
  const Position over = After(Start("size=3").value(), "B2 pass pass");
  EXPECT_TRUE(over.Result().WonBy(0));
  EXPECT_EQ(Notation::PositionText(Notation::GiveTurn(over, 1).value()), ".../.X./... O - 0 0 0 0");
}

TEST(GoRules, DiagramMarksTheLastStone) {
  EXPECT_EQ(Notation::Diagram(After(Start("size=3").value(), "A1 C2"), Glyphs::kAscii),
            "   A B C\n"
            " 3 . . . 3\n"
            " 2 . .(O)2\n"
            " 1 X . . 1\n"
            "   A B C\n"
            "Black (X) has captured 0, White (O) 0; komi 7.5\n");
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::go
