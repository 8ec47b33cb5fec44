#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <tuple>

#include "absl/strings/str_split.h"
#include "rules/path.h"
#include "tests/rules/xiangqi/games.h"
#include "tests/support/cause.h"

namespace qiyuan::xiangqi {
namespace {

using ::testing::HasSubstr;

// The rules again, point by point and without tables, to hold the fast code against.
int PiecesBetween(const Position& position, Point from, Point to) {
  const int step = (to > from ? 1 : -1) * (FileOf(from) == FileOf(to) ? kFiles : 1);
  int count = 0;
  for (Point point = from + step; point != to; point += step) count += position.At(point) != 0;
  return count;
}

bool PlainlyReaches(const Position& position, Point from, Point to) {
  const Seat side = SideOf(position.At(from));
  if (Has(position.Pieces(side), to)) return false;
  const int files = FileOf(to) - FileOf(from);
  const int ranks = RankOf(to) - RankOf(from);
  const int squared = files * files + ranks * ranks;
  const bool straight = files == 0 || ranks == 0;
  const bool halfway_free =
      position.At(PointAt(FileOf(from) + files / 2, RankOf(from) + ranks / 2)) == kNoPiece;
  switch (KindOf(position.At(from))) {
    case kSoldier:
      return squared == 1 && (ranks == 0 ? HalfOf(from) != side : (ranks > 0) == (side == kRed));
    case kAdvisor:
      return squared == 2 && Has(kPalace[side], to);
    case kElephant:
      return squared == 8 && halfway_free && HalfOf(to) == side;
    case kHorse:
      return squared == 5 && halfway_free;
    case kCannon:
      return straight && PiecesBetween(position, from, to) == (position.At(to) != kNoPiece);
    case kChariot:
      return straight && PiecesBetween(position, from, to) == 0;
    default:
      if (KindOf(position.At(to)) == kGeneral) {
        return straight && PiecesBetween(position, from, to) == 0;
      }
      return squared == 1 && Has(kPalace[side], to);
  }
}

bool IsPlainlyLegal(Position position, Move move) {
  if (!PlainlyReaches(position, move.from, move.to)) return false;
  position.Relocate(move);
  for (const Point enemy : PointsOf(position.Pieces(Opponent(position.ToMove())))) {
    if (PlainlyReaches(position, enemy, position.General(position.ToMove()))) return false;
  }
  return true;
}

TEST(XiangqiMoves, AreThoseOfThePlainRules) {
  for (const Position& position : RandomPositions(8)) {
    const Position::MoveList moves = MovesOf(position);
    int count = 0;
    for (const Point from : PointsOf(position.Pieces(position.ToMove()))) {
      for (const Point to : PointsOf(kWholeBoard)) {
        const Move move = Move::Between(from, to);
        const bool legal = IsPlainlyLegal(position, move);
        count += legal;
        ASSERT_TRUE(position.IsLegal(move) == legal && (!legal || moves.Contains(move)))
            << Notation::PositionText(position) << " " << Notation::MoveText(position, move);
      }
    }
    ASSERT_EQ(moves.size(), count) << Notation::PositionText(position);
    ASSERT_EQ(position.CountMoves(), count);
  }
}

TEST(XiangqiMoves, ChecksAreForeseen) {
  for (const Position& position : RandomPositions(20)) {
    for (const Move move : MovesOf(position)) {
      Position next = position;
      next.Play(move);
      ASSERT_EQ(position.GivesCheck(move), next.InCheck()) << Notation::PositionText(next);
    }
  }
}

TEST(XiangqiPosition, KeptUpToDateEqualsReadAfresh) {
  const auto summary = [](const Position& position) {
    return std::tuple(position.Key(), position.InCheck(), position.General(kRed),
                      position.General(kBlack), position.Occupied(), position.Officers(kRed),
                      position.Pieces(kBlack, kSoldier));
  };
  for (const Position& position : RandomPositions(10)) {
    const std::string fen = Notation::PositionText(position);
    ASSERT_TRUE(summary(position) == summary(After(fen))) << fen;
  }
}

Outcome Verdict(absl::string_view fen, absl::string_view moves, Judge judge) {
  Position position = After(fen);
  Path<Position> path;
  path.Push(position);
  for (const absl::string_view move : Words(moves)) {
    move == "pass" ? position.PassTurn() : position.Play(*Notation::ParseMove(position, move));
    path.Push(position);
  }
  return path.Verdict(position, judge);
}

TEST(XiangqiRepetition, SearchRulesOneCycleBeforeTheReferee) {
  constexpr char kChase[] = "9/4k1C2/9/9/1c3P3/2P4p1/9/BC7/6R2/5K3 w";
  const std::string cycle = "g1h1 h4g4 h1g1 g4h4 ";
  EXPECT_FALSE(Verdict(kChase, cycle, Judge::kReferee).finished);
  EXPECT_FALSE(Verdict(kChase, cycle, Judge::kSearch).finished);  // Red may yet vary.
  EXPECT_TRUE(Verdict(kChase, cycle + "g1h1", Judge::kSearch).WonBy(kBlack));
  EXPECT_STREQ(Verdict(kChase, cycle + cycle, Judge::kReferee).reason, "perpetual chase");
  const std::string idle_cycle = "f0f1 b5b6 f1f0 b6b5 ";
  EXPECT_TRUE(Verdict(kChase, idle_cycle + cycle, Judge::kSearch).IsDraw());
}

TEST(XiangqiRepetition, DoesNotReachAcrossAPass) {
  EXPECT_FALSE(Verdict(kStart, "h0g2 pass g2h0 pass", Judge::kSearch).finished);
}

TEST(XiangqiFen, ReadsOtherSpellings) {
  constexpr char kOld[] = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r";
  EXPECT_EQ(Notation::PositionText(After(kOld)), absl::StrCat(kStart, " - - 0 1"));
  EXPECT_EQ(Notation::PositionText(After(absl::StrCat(kStart, " 7 30"))),
            absl::StrCat(kStart, " - - 7 30"));
}

TEST(XiangqiFen, RefusalsNameTheCause) {
  const std::pair<const char*, const char*> refusals[] = {
      {"", "a FEN has a board"},
      {"3k5/9/9/9/9/9/9/9/4K4 w", "10 ranks"},
      {"3k5/9/9/9/9/9/9/9/9/4K5 w", "rank 0 has 10 points"},
      {"3k5/9/9/9/9/9/9/9/9/4K3Q w", "only the digits"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 x", "side to move"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 w - - -1 1", "plies since a capture"},
      {"9/9/9/9/9/9/9/9/9/4K4 w", "Black has no general"},
      {"3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "Red has 3 chariots"},
      {"3k5/9/9/9/9/9/9/9/9/6K2 w", "general on g0 can never"},
      {"3k5/9/9/9/9/9/9/9/3A5/4K4 w", "advisor on d1 can never"},
      {"3k5/9/2b6/9/9/9/9/9/9/4K4 w", "elephant on c7 can never"},
      {"3k5/9/9/9/9/1P7/9/9/9/4K4 w", "soldier on b4 can never"},
      {"4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"},
      {"3k5/9/9/9/9/9/9/9/9/3RK4 w", "chariot on d0 could capture"},
  };
  for (const auto& [fen, cause] : refusals) {
    EXPECT_THAT(Cause(Parse(fen)), HasSubstr(cause));
  }
}

// The move in ICCS, or why it is refused.
std::string Read(absl::string_view fen, absl::string_view text) {
  const absl::StatusOr<Move> move = Notation::ParseMove(After(fen), text);
  return move.ok() ? Notation::MoveText(After(fen), *move) : Cause(move);
}

TEST(XiangqiMoveText, RefusalsNameTheCause) {
  const std::pair<const char*, const char*> refusals[] = {
      {"j0j1", "is no move"},           {"e5e6", "no piece on e5"},
      {"h7e7", "Red is to move"},       {"a0b0", "its own horse"},
      {"a0a5", "a3 is in the way"},     {"h2h7", "exactly one screen"},
      {"h0f1", "leg is blocked on g0"}, {"c0c5", "cannot cross the river"},
      {"d0c1", "stays in the palace"},  {"e3d3", "only steps forward"},
      {"C5=4", "no piece that could"},  {"马二进四", "leg is blocked"},
  };
  for (const auto& [move, cause] : refusals) EXPECT_THAT(Read(kStart, move), HasSubstr(cause));
  EXPECT_THAT(Read("3k5/9/9/9/9/9/9/9/9/4K4 w", "e0d0"), HasSubstr("face each other"));
  EXPECT_THAT(Read("3kc4/9/9/9/9/9/9/9/R8/4K4 w", "a1e1"), HasSubstr("Black's cannon on e9"));
}

TEST(XiangqiMoveText, ReadsEveryNotation) {
  const std::string black_to_move = Notation::PositionText(After(kStart, "h2e2"));
  const std::tuple<absl::string_view, const char*, const char*> spellings[] = {
      {kStart, "h2e2", "H2-E2|h2 e2|C2=5|c2.5|炮二平五"},
      {kStart, "h0g2", "H2+3|N2+3|傌二進三"},
      {kStart, "g0e2", "E3+5|B3+5|相三进五"},
      {black_to_move, "h9g7", "H8+7|马８进７"},
      {"3k5/9/9/2R6/9/2R6/9/9/9/4K4 w", "c6b6", "R+=8|R+.8|前车平八"},
      {"3k5/9/9/2R6/9/2R6/9/9/9/4K4 w", "c4c3", "R--1|后车退一"},
      {"3k5/9/2P6/2P6/2P6/9/9/9/9/4K4 w", "c6b6", "27=8|P..8|中兵平八"},
      {"3k5/9/9/2P3P2/2P3P2/9/9/9/9/4K4 w", "c6c7", "17+1|Pc+1|三兵进一|前七进一"},
      {"3k5/9/9/9/9/9/9/3A5/9/3AK4 w", "d2e1", "A6-5|仕六退五"},
  };
  for (const auto& [fen, move, texts] : spellings) {
    for (const absl::string_view text : absl::StrSplit(texts, '|')) {
      EXPECT_EQ(Read(fen, text), move) << text;
    }
  }
  EXPECT_THAT(Read("3k5/9/9/2R6/9/2R6/9/9/9/4K4 w", "R7=8"), HasSubstr("both c4 and c6"));
}

TEST(XiangqiDiagram, LinesUpChineseCharacters) {
  const Position position = After(kStart, "h2e2");
  EXPECT_THAT(Notation::Diagram(position, Glyphs::kUnicode),
              HasSubstr("2  .  炮 .  +  炮 +  .  .  .   2\n"));
  EXPECT_THAT(Notation::Diagram(position, Glyphs::kAscii),
              HasSubstr("2  .  C  .  +  C  +  .  .  .   2\n"));
}

}  // namespace
}  // namespace qiyuan::xiangqi
