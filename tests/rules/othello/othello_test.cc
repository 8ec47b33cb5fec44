#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "rules/othello/notation.h"
#include "tests/support/cause.h"

namespace qiyuan::othello {
namespace {

using ::testing::HasSubstr;

GameSpec Spec() { return *GameSpec::Parse("othello", "", Notation::Options()); }

Position Start() {
  Rng rng(0);
  return *Notation::Start(Spec(), rng);
}

// The squares not given are empty.
Position FromTop(std::string squares, const std::string& to_move) {
  squares.resize(kSquares, '-');
  return *Notation::ParsePosition(Spec(), squares + " " + to_move);
}

Bitboard FlipsByWalking(const Board& board, Square square) {
  Bitboard flips = 0;
  for (int direction = 0; direction < 9; ++direction) {
    int column = Column(square);
    int row = Row(square);
    Bitboard run = 0;
    while (OnBoard(column += direction % 3 - 1, row += direction / 3 - 1)) {
      if (Has(board.own, SquareAt(column, row))) flips |= run;
      if (!Has(board.foe, SquareAt(column, row))) break;
      run |= Bit(SquareAt(column, row));
    }
  }
  return flips;
}

TEST(OthelloBoard, MovesAndFlipsAgreeWithWalkingTheLines) {
  Rng rng(1);
  for (int trial = 0; trial < 3000; ++trial) {
    // Mostly enemy discs, for long runs.
    const Bitboard filled = rng.Next() | rng.Next() | (trial % 2 * rng.Next());
    const Bitboard own = filled & rng.Next() & rng.Next();
    const Board board = {own, filled ^ own};
    Bitboard moves = 0;
    for (Bitboard empties = board.Empties(); empties != 0;) {
      const Square square = PopFirst(empties);
      ASSERT_EQ(board.Flips(square), FlipsByWalking(board, square));
      if (board.Flips(square) != 0) moves |= Bit(square);
    }
    ASSERT_EQ(board.Moves(), moves);
  }
}

TEST(OthelloPosition, SixFlipsWipeOutAndTheWinnerTakesTheEmptySquares) {
  Position position = FromTop("XOOOOOO", "X");
  position.Play(*Notation::ParseMove(position, " H 1"));
  EXPECT_TRUE(position.Result().WonBy(kBlack));
  EXPECT_STREQ(position.Result().reason, "wipe-out");
  EXPECT_EQ(position.Points(kBlack), 64);
  EXPECT_EQ(position.CountMoves(), 0);
}

TEST(OthelloPosition, OneSideWithoutAMovePasses) {
  Position position = FromTop("XO", "O");
  EXPECT_FALSE(position.Result().finished);
  const HashKey before = position.Key();
  position.Play(*Notation::ParseMove(position, "PA"));
  EXPECT_EQ(position.ToMove(), kBlack);
  EXPECT_NE(position.Key(), before);
}

TEST(OthelloNotation, SaysWhyAMoveIsIllegal) {
  EXPECT_EQ(Cause(Notation::ParseMove(Start(), "d4")), "d4 is occupied");
  EXPECT_EQ(Cause(Notation::ParseMove(Start(), "a1")), "a1 flips no disc");
  EXPECT_THAT(Cause(Notation::ParseMove(Start(), "pass")), HasSubstr("d3 can be played"));
  EXPECT_THAT(Cause(Notation::ParseMove(Start(), "i9")), HasSubstr("a1 to h8"));
  EXPECT_THAT(Cause(Notation::ParseMove(FromTop("XO", "O"), "c1")), HasSubstr("pass"));
  EXPECT_EQ(Cause(Notation::ParseMove(FromTop("X", "O"), "pass")), "the game is over");
}

TEST(OthelloNotation, ReadsPositionsStrictly) {
  const std::string text = Notation::PositionText(Start());
  EXPECT_EQ(Notation::ParsePosition(Spec(), text + ";")->Key(), Start().Key());
  EXPECT_THAT(Cause(Notation::ParsePosition(Spec(), text.substr(1))), HasSubstr("not 63"));
  EXPECT_THAT(Cause(Notation::ParsePosition(Spec(), "?" + text.substr(1))), HasSubstr("a1"));
  EXPECT_THAT(Cause(Notation::ParsePosition(Spec(), text + "X")), HasSubstr("side to move"));
  EXPECT_FALSE(Notation::ParsePosition(Spec(), "").ok());
}

TEST(OthelloNotation, ShowsTheBoardFromTheTop) {
  EXPECT_THAT(Notation::Diagram(Start(), Glyphs::kAscii), HasSubstr("4 . . + O X . . .\n"));
  EXPECT_THAT(*Notation::Answer(FromTop("XO", "O"), "board"), testing::StartsWith("XO......\n."));
  EXPECT_EQ(*Notation::Answer(FromTop("XO", "O"), "colour"), "white");
}

}  // namespace
}  // namespace qiyuan::othello
