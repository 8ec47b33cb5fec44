#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "engine/interface/game.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/cause.h"

namespace qiyuan {
namespace {

using ::testing::HasSubstr;

std::unique_ptr<Game> After(absl::string_view spec, absl::string_view moves) {
  std::unique_ptr<Game> game = *NewGame(spec);
  EXPECT_EQ(game->PlayAll(moves), absl::OkStatus());
  return game;
}

constexpr char kDoubleThree[] = "g8 a1 i8 a3 h7 a5 h9 a7";

TEST(GomokuMoves, RefusalsNameTheirCause) {
  const struct {
    const char* spec;
    const char* moves;
    const char* move;
    const char* cause;
  } cases[] = {
      {"gomoku", "h8", "H8", "h8 is occupied"},
      {"gomoku", "", "p1", "off the board"},
      {"gomoku", "", "h99999999999", "not a point"},
      {"gomoku", "", "pass", "passing is not allowed"},
      {"gomoku", "", "swap", "must place a stone"},
      {"renju", kDoubleThree, "h8", "double three"},
      {"renju", "d8 a1 f8 a3 h8 a5 j8 a7 g1 a9 e8 a11 i8 a13", "g8", "overline"},
      {"renju", "d8 a1 f8 a3 h8 a5 j8 a7", "g8", "double four"},
      {"renju:opening=rif", "", "a1", "goes on h8"},
      {"renju:opening=rif", "h8 h9", "h11", "central 5x5"},
      {"renju:opening=rif", "h8 h9 h10", "a1", "swap or keep"},
      {"renju:opening=rif", "h8 h9 h10 keep h7 @g8", "@i8", "symmetric"},
      {"renju:opening=rif", "h8 h9 h10 keep h7 @g8 @i9", "a1", "offers: g8 i9"},
      {"renju:opening=yamaguchi", "h8 h9 h10", "n13", "from 1 to 12"},
      {"gomoku:rule=replace", "a1 a3", "xa3", "must follow a five"},
      {"gomoku:rule=replace", "a1 a3 b1 b3 c1 c3 d1 e5 e1", "xa1", "no enemy stone"},
  };
  for (const auto& [spec, moves, move, cause] : cases) {
    EXPECT_THAT(Cause(After(spec, moves)->Play(move)), HasSubstr(cause));
  }
}

TEST(GomokuMoves, LettersOfOtherMovesAlsoNameColumns) {
  const auto game = After("gomoku:rule=replace,size=26", "n5 x5 n6 x7 n7 x9 n8 z26 n9 xx5");
  EXPECT_EQ(game->ToMove(), 1);
  EXPECT_THAT(*game->PositionText(), HasSubstr("/13X9X2/"));
}

TEST(GomokuRules, OnlyCaro6LetsABlockedSixWin) {
  constexpr char kBlockedSix[] = "b1 a1 c1 h1 d1 a9 f1 c9 g1 e9 e1";
  EXPECT_TRUE(After("gomoku:rule=caro6", kBlockedSix)->Result().WonBy(0));
  EXPECT_FALSE(After("gomoku:rule=caro", kBlockedSix)->Result().finished);
  EXPECT_FALSE(After("gomoku:rule=caro6", "b1 a1 c1 g1 d1 a9 f1 c9 e1")->Result().finished);
}

TEST(GomokuRules, BlackPassesWhenEveryPointIsForbidden) {
  const auto game = After("renju:size=6,pass=no", "");
  ASSERT_TRUE(game->SetPosition("XXX1XX/######/######/######/######/###### 0 black").ok());
  EXPECT_THAT(game->LegalMoves(), ::testing::ElementsAre("pass"));
  ASSERT_TRUE(game->PlayAll("pass d6").ok());
  EXPECT_TRUE(game->Result().IsDraw());
}

TEST(GomokuRules, OffersEndWhenNoDistinctPointIsLeft) {
  const auto game = After("renju:opening=yamaguchi,size=5", "c3 c4 c5 n12 keep c2");
  int offers = 0;
  for (; game->ToMove() == 0; ++offers) ASSERT_TRUE(game->Play(game->LegalMoves().front()).ok());
  EXPECT_EQ(offers, 11);
  EXPECT_TRUE(game->SetPosition(*game->PositionText()).ok());
}

TEST(GomokuRules, OptionsMustGoTogether) {
  EXPECT_THAT(Cause(NewGame("gomoku:stones=9")), HasSubstr("needs rule=replace"));
  EXPECT_THAT(Cause(NewGame("gomoku:rule=replace,pass=yes")), HasSubstr("no passes"));
  EXPECT_THAT(Cause(NewGame("gomoku:rule=replace,stones=113")), HasSubstr("at most 112"));
}

TEST(GomokuPositions, TextHoldsTheOpening) {
  EXPECT_EQ(*After("renju:opening=soosorv8,size=7", "d4 d5 e5 swap c3 n3 keep @a1")->PositionText(),
            "7/7/3OX2/3X3/2O4/7/7 1 black duty=offer n=3 offers=a1");
}

TEST(GomokuPositions, ImpossibleOnesAreRefused) {
  const struct {
    const char* options;
    const char* text;
    const char* cause;
  } cases[] = {
      {"", "5/5/5/5 0 black", "5 rows"},
      {"", "5/5/5/5/X5 0 black", "5 points"},
      {"", "5/5/5/5/Q4 0 black", "only X, O"},
      {"", "5/5/5/5/5 2 black", "seat"},
      {"", "XXXXX/OOOOO/5/5/5 0 black", "already has a five"},
      {"", "5/5/5/5/5 0 black passes=1", "not allowed"},
      {"", "5/5/5/5/5 0 black duty=choose", "no such duty"},
      {"rule=replace,stones=2", "OOO2/5/5/5/5 0 black", "only 2 stones"},
      {"rule=replace", "XO3/5/5/5/5 0 black duty=replace", "needs a five"},
      {"opening=swap", "XX3/5/5/5/5 0 black duty=place", "alternating"},
      {"opening=swap", "XOX2/5/5/5/5 0 black duty=choose", "holds white"},
      {"opening=rif", "XOXO1/5/5/5/5 0 black duty=offer", "n must be"},
      {"opening=rif", "XOXO1/5/5/5/5 1 white duty=pick n=2 offers=a1", "number of offers"},
      {"opening=rif", "XOXO1/5/5/5/5 0 black duty=offer n=2 offers=a5", "occupied"},
  };
  for (const auto& [options, text, cause] : cases) {
    const auto game = After(absl::StrCat("gomoku:size=5,", options), "");
    EXPECT_THAT(Cause(game->SetPosition(text)), HasSubstr(cause));
  }
}

TEST(GomokuPositions, AnswerQuestions) {
  const auto game = After("gomoku:size=5,opening=swap", "a1 b5 e2 swap");
  EXPECT_EQ(*game->Ask("board"), ".O...\n.....\n.....\n....X\nX....");
  EXPECT_EQ(*game->Ask("colour"), "white");
  EXPECT_EQ(game->ToMove(), 0);
  EXPECT_EQ(*After("renju", kDoubleThree)->Ask("forbidden"), "h8");
  EXPECT_EQ(*After("gomoku", kDoubleThree)->Ask("forbidden"), "");
}

TEST(GomokuPositions, DiagramMarksForbiddenPoints) {
  EXPECT_THAT(*After("renju", kDoubleThree)->Diagram(0, Glyphs::kAscii),
              HasSubstr("\n 8 . . . . . . X ! X . . . . . . 8\n"));
}

TEST(GomokuPositions, AGuiMayMoveOutOfTurnExceptInAnOpening) {
  const auto game = After("gomoku:size=5", "a1");
  ASSERT_TRUE(game->PlayAs(0, "b1").ok());
  EXPECT_EQ(*game->PositionText(), "5/5/5/5/XX3 1 white");
  EXPECT_FALSE(After("gomoku:opening=swap", "a1")->PlayAs(0, "b1").ok());
}

}  // namespace
}  // namespace qiyuan
