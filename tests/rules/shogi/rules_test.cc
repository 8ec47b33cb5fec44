#include <algorithm>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "rules/common/text.h"
#include "rules/path.h"
#include "rules/shogi/generate.h"
#include "rules/shogi/impasse.h"
#include "rules/shogi/legality.h"
#include "tests/rules/shogi/positions.h"
#include "tests/support/cause.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

using ::testing::HasSubstr;

bool SameMoves(const MoveList& one, const MoveList& other) {
  return std::is_permutation(one.begin(), one.end(), other.begin(), other.end());
}

Position After(Position position, Move move) {
  position.Play(move);
  return position;
}

std::string Refusal(absl::string_view sfen, absl::string_view move,
                    absl::string_view options = "") {
  return Cause(Notation::ParseMove(FromSfen(sfen, options), move));
}

Outcome Verdict(absl::string_view sfen, absl::string_view moves, Judge judge) {
  Position position = FromSfen(sfen);
  Path<Position> path;
  path.Push(position);
  for (const absl::string_view move : Words(moves)) {
    position.Play(MoveIn(position, move));
    path.Push(position);
  }
  return path.Verdict(position, judge);
}

TEST(Attacks, SlidersStopAtTheFirstPiece) {
  Rng rng(1);
  const auto random_set = [&] { return Mask{rng.Next()} << 64 | rng.Next(); };
  for (int trial = 0; trial < 20 * kSquares; ++trial) {
    const Square from = trial % kSquares;
    const Bitboard occupied = random_set() & kAllSquares & random_set();
    for (const Kind kind : {kLance, kBishop, kRook, kHorse, kDragon}) {
      Bitboard seen = 0;
      for (const Square to : Squares(Reach(kWhite, kind, from))) {
        if ((Between(from, to) & occupied) == 0) seen |= Bit(to);
      }
      ASSERT_TRUE(Attacks(kWhite, kind, from, occupied) == seen) << from << " " << int{kind};
    }
  }
}

TEST(Position, PlayingEqualsSettingUp) {
  PlayRandomGames<Position>(12, [](const Position& played) {
    const Position fresh = FromSfen(Notation::PositionText(played));
    ASSERT_EQ(played.Key(), fresh.Key());
    ASSERT_TRUE(played.Checkers() == fresh.Checkers());
    for (const Color color : {kBlack, kWhite}) {
      ASSERT_EQ(played.King(color), fresh.King(color));
      ASSERT_TRUE(played.Shields(color) == fresh.Shields(color));
      for (int kind = kPawn; kind <= kKing; ++kind) {
        ASSERT_TRUE(played.MovingAs(color, Kind(kind)) == fresh.MovingAs(color, Kind(kind)));
      }
    }
  });
}

TEST(Position, ForeseesTheKeyAfterAMove) {
  PlayRandomGames<Position>(3, [](const Position& position) {
    for (const Move move : LegalMoves(position)) {
      ASSERT_EQ(position.KeyAfter(move), After(position, move).Key());
    }
  });
}

TEST(Generate, ListsExactlyTheFaultlessMoves) {
  PlayRandomGames<Position>(3, [](const Position& position) {
    MoveList faultless;
    const auto consider = [&](Move move) {
      if (MoveFault(position, move) == nullptr) faultless.Add(move);
    };
    for (Square to = 0; to < kSquares; ++to) {
      for (const Kind kind : kHandKinds) consider(Move::Drop(kind, to));
      for (const Square from : Squares(position.Pieces(position.mover()))) {
        consider(Move::OnBoard(from, to, false));
        consider(Move::OnBoard(from, to, true));
      }
    }
    ASSERT_TRUE(SameMoves(faultless, LegalMoves(position))) << Notation::PositionText(position);
    ASSERT_EQ(position.CountMoves(), faultless.size());
  });
}

TEST(Generate, ChecksAreTheMovesThatCheck) {
  PlayRandomGames<Position>(12, [](const Position& position) {
    MoveList expected;
    for (const Move move : LegalMoves(position)) {
      const bool checks = After(position, move).InCheck();
      ASSERT_EQ(position.GivesCheck(move), checks) << Notation::PositionText(position);
      if (checks) expected.Add(move);
    }
    MoveList checks;
    GenerateChecks(position, checks);
    ASSERT_TRUE(SameMoves(checks, expected)) << Notation::PositionText(position);
  });
}

TEST(Generate, EvasionsIncludeRefusalsToPromote) {
  const Position position = FromSfen("k7r/9/9/9/9/9/9/9/2B5K b - 1");
  MoveList evasions;
  GenerateEvasions(position, evasions);
  EXPECT_TRUE(evasions.Contains(MoveIn(position, "7i1c")));
  EXPECT_TRUE(evasions.Contains(MoveIn(position, "7i1c+")));
}

TEST(Generate, GainsAndQuietMovesLeaveOutOnlyIdleRefusals) {
  PlayRandomGames<Position>(6, [](const Position& position) {
    const MoveList legal = LegalMoves(position);
    MoveList useful = legal;
    useful.RemoveIf([&](Move move) {
      if (move.is_drop() || move.promotes()) return false;
      const Kind kind = position.KindAt(move.from());
      if (kind == kLance) return Holds(FarRanks(position.mover(), 2), move.to());
      return kind != kKnight && kind != kSilver &&
             legal.Contains(Move::OnBoard(move.from(), move.to(), true));
    });
    MoveList staged;
    GenerateGains(position, kAllSquares, staged);
    GenerateQuietMoves(position, staged);
    ASSERT_TRUE(SameMoves(staged, useful)) << Notation::PositionText(position);

    MoveList quiet;
    GenerateQuietMoves(position, quiet);
    quiet.RemoveIf([&](Move move) { return !position.GivesCheck(move); });
    MoveList checks;
    GenerateQuietChecks(position, checks);
    ASSERT_TRUE(SameMoves(checks, quiet)) << Notation::PositionText(position);
  });
}

TEST(Repetition, SearchRulesOnTheFirstRecurrence) {
  constexpr const char* kShuffle = "2h3h 8b7b 3h2h 7b8b";
  EXPECT_FALSE(Verdict(kStart, kShuffle, Judge::kReferee).finished);
  EXPECT_TRUE(Verdict(kStart, kShuffle, Judge::kSearch).IsDraw());

  constexpr const char* kRookChase = "8k/9/9/9/7R1/9/9/9/K8 b - 1";
  EXPECT_TRUE(Verdict(kRookChase, "2e1e 1a2a 1e2e 2a1a", Judge::kSearch).WonBy(kWhite));
  EXPECT_TRUE(Verdict(kRookChase, "2e1e 1a2a 1e2e 2a1a 2e1e", Judge::kSearch).WonBy(kWhite));
}

TEST(Repetition, SearchRulesAgainstTheSideThatGaveAPieceAway) {
  constexpr const char* kSfen = "k3r4/9/9/9/9/9/9/9/8K b 5P 1";
  constexpr const char* kGift = "P*5c 5a5c 1i2i 5c5b 2i1i 5b5a";
  EXPECT_FALSE(Verdict(kSfen, kGift, Judge::kReferee).finished);
  EXPECT_TRUE(Verdict(kSfen, kGift, Judge::kSearch).WonBy(kWhite));
  constexpr const char* kWhiteFirst = "k3r4/9/9/9/9/9/9/9/8K w 5P 1";
  EXPECT_TRUE(Verdict(kWhiteFirst, "5a5b P*5c 5b5c 1i2i 5c5a 2i1i", Judge::kSearch).WonBy(kWhite));
}

TEST(Impasse, ADeclarationEndsTheGame) {
  const Position won = After(FromSfen(kImpasse), MoveIn(FromSfen(kImpasse), "win"));
  EXPECT_TRUE(won.Result().WonBy(kBlack));
  EXPECT_TRUE(won.ResultWithoutMoves().WonBy(kBlack));
  EXPECT_TRUE(LegalMoves(won).empty());
}

TEST(Impasse, TwentyFourPointsDrawAndThirtyOneWin) {
  const auto declare = [](absl::string_view hands) {
    const Position position = FromSfen(
        absl::StrCat("1+S4+R2/1K2+B3+P/2+SS+PG1+P+R/9/9/9/9/9/k8 b ", hands), "impasse=24-point");
    return After(position, MoveIn(position, "win")).Result();
  };
  EXPECT_TRUE(declare("2P").IsDraw());
  EXPECT_TRUE(declare("8P").IsDraw());
  EXPECT_TRUE(declare("9P").WonBy(kBlack));
  EXPECT_THAT(Refusal("1+S4+R2/1K2+B3+P/2+SS+PG1+P+R/9/9/9/9/9/k8 b P", "win", "impasse=24-point"),
              HasSubstr("24 points"));
}

TEST(Impasse, WhiteCountsItsHandicap) {
  const Position position = FromSfen("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1");
  EXPECT_EQ(DeclarationPoints(position, kWhite), 10);
  EXPECT_EQ(DeclarationPoints(position, kBlack), 0);
}

TEST(Impasse, ATryWinsOnlyUnderItsRule) {
  constexpr const char* kSfen = "9/4K4/9/9/9/9/9/9/8k b - 1";
  const Move step = MoveIn(FromSfen(kSfen), "5b5a");
  EXPECT_FALSE(After(FromSfen(kSfen), step).Result().finished);
  const Position scored = After(FromSfen(kSfen, "impasse=try"), step);
  EXPECT_TRUE(scored.Result().WonBy(kBlack));
  EXPECT_EQ(scored.CountMoves(), 0);
  EXPECT_TRUE(FromSfen(Notation::PositionText(scored), "impasse=try").Result().WonBy(kBlack));
  EXPECT_THAT(Refusal(kImpasse, "win", "impasse=try"), HasSubstr("no declaration"));
}

TEST(Notation, ReadsLooseSfenAndWritesItStrictly) {
  EXPECT_EQ(Notation::PositionText(FromSfen(" sfen 4k4/9/9/9/9/9/9/9/4K4  w 10pPRPg")),
            "4k4/9/9/9/9/9/9/9/4K4 w R2Pg10p 1");
}

TEST(Notation, RefusesBadPositionsWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "an SFEN has"},
      {"4k4/9/9 b - 1", "9 ranks"},
      {"4k5/9/9/9/9/9/9/9/4K4 b - 1", "rank a"},
      {"4k4/9/9/9/9/9/9/9/4K4P b - 1", "rank i"},
      {"4k4/9/9/9/9/9/9/9/4K3+ b - 1", "expected a piece"},
      {"4k4/9/9/9/9/9/9/9/4K3+G b - 1", "never promotes"},
      {"4k4/9/9/9/9/9/9/9/4K4 x - 1", "side to move"},
      {"4k4/9/9/9/9/9/9/9/4K4 b 2 1", "expected a piece"},
      {"4k4/9/9/9/9/9/9/9/4K4 b K 1", "king cannot be in hand"},
      {"4k4/9/9/9/9/9/9/9/4K4 b 4G4G 1", "too many golds"},
      {"4k4/9/9/9/9/9/9/9/4K4 b - x", "move number"},
      {"4k4/9/9/9/9/9/9/9/+R3K4 b Rr 1", "too many rooks"},
      {"4k4/9/9/9/9/9/9/9/K3K4 b - 1", "more than one king"},
      {"9/9/9/9/9/9/9/9/9 b - 1", "neither side"},
      {"4k4/N8/9/9/9/9/9/9/4K4 b - 1", "knight on 9b"},
      {"4k4/9/p8/p8/9/9/9/9/4K4 b - 1", "two pawns on file 9"},
      {"4k4/9/9/9/4L4/9/9/9/4K4 b - 1", "king can be taken"},
      {"4k4/4K4/9/9/9/9/9/9/9 w - 1", "king can be taken"},
  };
  for (const auto& [sfen, cause] : cases) {
    EXPECT_THAT(Cause(TryPosition(sfen)), HasSubstr(cause)) << sfen;
  }
}

TEST(Notation, SaysWhyAMoveIsIllegal) {
  constexpr const char* kSfen = "4r3k/P8/7+R1/9/9/9/4S4/9/4K3G b NP 1";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "written like"},
      {"5g5j", "written like"},
      {"K*5e", "written like"},
      {"P*5e+", "written like"},
      {"P*9e", "two pawns on a file"},
      {"P*1b", "may not give mate"},
      {"N*4b", "never move again"},
      {"G*5e", "in hand"},
      {"N*5g", "occupied"},
      {"3c3d", "no piece"},
      {"5a5b", "opponent's"},
      {"5g5e", "does not move"},
      {"5g4f", "pinned"},
      {"9b9a", "must promote"},
      {"5g5f+", "enemy camp"},
      {"2c2d+", "already promoted"},
      {"1i1h+", "never promote"},
      {"win", "not in the enemy camp"},
  };
  for (const auto& [move, cause] : cases) {
    EXPECT_THAT(Refusal(kSfen, move), HasSubstr(cause)) << move;
  }
  EXPECT_THAT(Refusal(kStart, "2h2c"), HasSubstr("in the way"));
  EXPECT_THAT(Refusal(kStart, "2h2g"), HasSubstr("own side"));
  EXPECT_THAT(Refusal("4r3k/9/9/9/9/9/9/9/4K4 b G 1", "G*1e"), HasSubstr("leaves the king"));
  EXPECT_THAT(Refusal("4r3k/9/9/9/9/9/9/4K4/9 b - 1", "5h5i"), HasSubstr("would be in check"));
}

TEST(Notation, ForgivesCaseAndSpacing) {
  const Position position = FromSfen(kMatsuri);
  EXPECT_EQ(Notation::MoveText(position, MoveIn(position, " p * 5D")), "P*5d");
  EXPECT_EQ(Notation::MoveText(position, MoveIn(position, "6F 7G +")), "6f7g+");
}

TEST(Notation, DrawsBothKindsOfDiagram) {
  const std::string ascii = Notation::Diagram(FromSfen(kMatsuri), Glyphs::kAscii);
  EXPECT_THAT(ascii, HasSubstr("White's hand: g s n p5\n"));
  EXPECT_THAT(ascii, HasSubstr("|  .  .  .  .  . +P  .  g  k | b\n"));
  const std::string japanese = Notation::Diagram(FromSfen(kMatsuri), Glyphs::kUnicode);
  EXPECT_THAT(japanese, HasSubstr("| ・ ・ ・ ・ ・ と ・v金v玉 | b\n"));
  EXPECT_THAT(japanese, HasSubstr("Black's hand: 飛 金\n"));
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::shogi
