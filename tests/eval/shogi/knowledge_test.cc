#include "eval/shogi/knowledge.h"

#include <vector>

#include "eval/shogi/evaluate.h"
#include "eval/shogi/mate.h"
#include "gtest/gtest.h"
#include "tests/eval/learn/sums.h"
#include "tests/rules/shogi/positions.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

// The same game with the colours swapped.
Position Turned(const Position& position) {
  Setup setup = {.hands = {position.hand(kWhite), position.hand(kBlack)},
                 .mover = Other(position.mover())};
  for (const Square square : Squares(position.Occupied())) {
    const Piece piece = position.At(square);
    setup.board[SeenBy(kWhite, square)] = MakePiece(Other(ColorOf(piece)), KindOf(piece));
  }
  return {setup, position.impasse_rule()};
}

bool Mates(Position position, Move move) {
  position.Play(move);
  return position.InCheck() && position.CountMoves() == 0;
}

// Checks that the move wins exactly `gain`.
void ExpectExchange(absl::string_view sfen, absl::string_view text, Score gain) {
  const State state(FromSfen(sfen));
  EXPECT_TRUE(SeeAtLeast(state, MoveIn(state, text), gain)) << sfen;
  EXPECT_FALSE(SeeAtLeast(state, MoveIn(state, text), gain + 1)) << sfen;
}

TEST(Hand, NamesEachKindThatDiffersOnce) {
  Hand one;
  one.Add(kSilver, 2);
  Hand other = one;
  one.Add(kGold, 3);
  other.Add(kLance, 4);
  for (const int pawns : {1, 16, 17}) {
    Hand with_pawns = one;
    with_pawns.Add(kPawn, pawns);
    std::vector<Kind> kinds;
    with_pawns.ForEachDifference(other, [&](Kind kind) { kinds.push_back(kind); });
    EXPECT_EQ(kinds, (std::vector{kGold, kLance, kPawn})) << pawns;
  }
}

TEST(State, UpdatingEqualsRecomputing) {
  PlayRandomGames<State>(30, [](const State& played) {
    const State fresh(static_cast<const Position&>(played));
    ASSERT_EQ(played.placed_value(kBlack), fresh.placed_value(kBlack));
    ASSERT_EQ(played.placed_value(kWhite), fresh.placed_value(kWhite));
    ASSERT_EQ(EvaluateByHand(played).lead, EvaluateByHand(fresh).lead);
  });
}

TEST(State, ControlCountsTheAttackers) {
  PlayRandomGames<State>(3, [](const State& state) {
    for (const Color color : {kBlack, kWhite}) {
      const Control& control = state.control(color);
      for (Square square = 0; square < kSquares; ++square) {
        const Bitboard all = state.Attackers(color, square, state.Occupied());
        const int count = Count(all & ~Bit(state.King(color)));
        ASSERT_EQ(Holds(control.with_king, square), all != 0);
        ASSERT_EQ(Holds(control.once, square), count >= 1);
        ASSERT_EQ(Holds(control.twice, square), count >= 2);
      }
    }
  });
}

TEST(Evaluate, TreatsBothColoursAlike) {
  PlayRandomGames<State>(12, [](const State& state) {
    ASSERT_EQ(EvaluateByHand(state).lead, EvaluateByHand(State(Turned(state))).lead)
        << Notation::PositionText(state);
  });
}

TEST(Evaluate, WhatIsLearnedTreatsBothColoursAlike) {
  Knowledge knowledge;
  knowledge.UseWeights(testing::RandomWeights(Knowledge::DefaultTraining()));
  PlayRandomGames<Position>(3, [&](const Position& position) {
    ASSERT_EQ(knowledge.Evaluate(knowledge.MakeState(position)),
              knowledge.Evaluate(knowledge.MakeState(Turned(position))))
        << Notation::PositionText(position);
  });
}

TEST(Evaluate, ValuesMaterialAndShelter) {
  const auto value = [](absl::string_view camp) {
    return EvaluateByHand(State(FromSfen(absl::StrCat("lnsgkgsnl/9/ppppppppp/9/9/9/", camp)))).lead;
  };
  EXPECT_GT(value("PPPPPPPPP/9/LNSGKGSNL b RB"), value("PPPPPPPPP/9/LNSGKGSNL b Rb") + 500);
  EXPECT_GT(value("PPPPPPPPP/4G1SK1/LNS2G1NL b RBrb"), value("PPPPPPPPP/1SGG3K1/LNS4NL b RBrb"));
}

TEST(Exchange, CountsEachCaptureThatPays) {
  const Score pawn = CaptureValue(kPawn);
  ExpectExchange("k8/9/9/4p4/9/9/4R4/9/8K b -", "5g5d", pawn);
  ExpectExchange("k8/9/4g4/4p4/9/9/4R4/9/8K b -", "5g5d", pawn - CaptureValue(kRook));
  // The lance behind the silver would take the gold, which is worth more than the silver.
  ExpectExchange("k8/9/4g4/4p4/4S4/9/4L4/9/8K b -", "5e5d", pawn);
  ExpectExchange("k8/9/4g4/9/9/9/9/9/8K b S", "S*5d", -CaptureValue(kSilver));
  // A king takes only what is undefended, and a pinned piece nothing.
  ExpectExchange("4k4/9/9/9/9/9/9/9/8K b G", "G*5b", -CaptureValue(kGold));
  ExpectExchange("4k4/9/4P4/9/9/9/9/9/8K b G", "G*5b", 0);
  ExpectExchange("4k4/4g4/9/9/4L4/9/9/9/8K b S", "S*4c", 0);
}

TEST(MateInOne, IsNeverWrongAndFindsMost) {
  int mates = 0;
  int found = 0;
  PlayRandomGames<State>(90, [&](const State& state) {
    MoveList checks;
    GenerateChecks(state, checks);
    checks.RemoveIf([&](Move move) { return !Mates(state, move); });
    mates += !checks.empty();
    if (const Move move = FindMateInOne(state); move != Move{}) {
      ASSERT_TRUE(checks.Contains(move)) << Notation::PositionText(state);
      ++found;
    }
  });
  EXPECT_GT(mates, 100);
  EXPECT_GT(found, mates * 3 / 4);
}

TEST(Knowledge, ClaimsOnlyADeclarationThatWins) {
  Rng rng(1);
  EXPECT_EQ(Knowledge::Probe(State(FromSfen(kImpasse))), WinIn(1));
  EXPECT_EQ(Knowledge::UnlistedMove(FromSfen(kImpasse), false, rng), "win");
  EXPECT_EQ(Knowledge::UnlistedMove(FromSfen(kImpasse, "impasse=24-point"), false, rng),
            std::nullopt);
  EXPECT_EQ(Knowledge::UnlistedMove(FromSfen(kStart), false, rng), std::nullopt);
}

TEST(Knowledge, PriorsFavourWinningAPieceOverLosingOne) {
  const State state(FromSfen("k8/9/4g4/2s6/9/9/2R6/9/8K b S"));
  const std::vector<Move> moves = {MoveIn(state, "7g7d"), MoveIn(state, "1i1h"),
                                   MoveIn(state, "S*5d")};
  std::vector<float> weights(moves.size());
  Knowledge::WeighMoves(state, moves, weights);
  EXPECT_GT(weights[0], weights[1]);
  EXPECT_GT(weights[1], weights[2]);
  EXPECT_GT(weights[2], 0);
}

}  // namespace
}  // namespace qiyuan::inline QIYUAN_ISA::shogi
