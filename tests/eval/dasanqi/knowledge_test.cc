#include "eval/dasanqi/knowledge.h"

#include <algorithm>
#include <vector>

#include "eval/dasanqi/symmetry.h"
#include "gtest/gtest.h"
#include "rules/dasanqi/notation.h"
#include "tests/eval/learn/sums.h"

namespace qiyuan::dasanqi {
namespace {

Position Parse(absl::string_view text, absl::string_view options = "") {
  const GameSpec spec = *GameSpec::Parse("dasanqi", options, Notation::Options());
  return Notation::ParsePosition(spec, text).value();
}

// The ongoing positions of some random games under several rules.
std::vector<Position> RandomPositions() {
  std::vector<Position> positions;
  Rng rng(1);
  for (int game = 0; game < 60; ++game) {
    Position position(Variant{.grid = Grid(game % 2 == 0),
                              .mills_protect = game % 3 == 0,
                              .flying = game % 5 == 0,
                              .stuck_passes = game % 4 == 0});
    while (!position.Result().finished) {
      positions.push_back(position);
      Position::MoveList moves;
      position.GenerateMoves(moves);
      position.Play(rng.Pick(moves));
    }
  }
  return positions;
}

TEST(DasanqiKnowledge, ForcingMovesAreLegalAndCloseEveryMill) {
  for (const Position& position : RandomPositions()) {
    Position::MoveList legal;
    Position::MoveList forcing;
    position.GenerateMoves(legal);
    Knowledge::GenerateForcing(position, 0, forcing);
    for (const Move move : forcing) ASSERT_TRUE(legal.Contains(move));
    for (const Move move : legal) {
      const int slot = Knowledge::HistorySlot(position, move);
      ASSERT_LT(slot, Knowledge::kHistorySlots);
      const auto same_way = [&](Move other) {
        return Knowledge::HistorySlot(position, other) == slot;
      };
      ASSERT_EQ(Knowledge::IsForcing(position, move), std::ranges::any_of(forcing, same_way));
    }
  }
}

TEST(DasanqiKnowledge, EvaluationIsItsDescription) {
  testing::ExpectEvaluationIsItsDescription<Knowledge>(RandomPositions(), 1);
}

TEST(DasanqiKnowledge, EvaluationIsTheSameOnATurnedBoard) {
  int symmetry = 0;
  const auto turn = [&](Points points) { return ImageOf(points, symmetry); };
  for (const Position& position : RandomPositions()) {
    symmetry = (symmetry + 1) % kSymmetries;
    Layout turned = position.layout();
    turned.stones = {turn(turned.stones[0]), turn(turned.stones[1])};
    turned.blocked = turn(turned.blocked);
    ASSERT_EQ(Knowledge().Evaluate(position),
              Knowledge().Evaluate(Position(position.variant(), turned)));
  }
}

TEST(DasanqiKnowledge, ForeseesWhoWillHaveRoomWhenTheBlocksLift) {
  // The blocked point is a7, among X's stones, or g1, among O's.
  EXPECT_GT(Knowledge().Evaluate(Parse(".XOXOXOXOXOXXOOXOXOXOXO* O 0 1 0")),
            Knowledge().Evaluate(Parse("*XOXOXOXOXOXXOOXOXOXOXO. O 0 1 0")));
}

TEST(DasanqiKnowledge, RemovesTheStoneThatThreatensAMill) {
  const Position position = Parse("XX......O......X.....OO. X 9 9 0");
  const auto order = [&](absl::string_view move) {
    return Knowledge::Order(position, *Notation::ParseMove(position, move));
  };
  EXPECT_GT(order("g7xa1"), order("g7xe5"));
  EXPECT_GT(order("g7xe5"), order("g1"));
  EXPECT_GT(order("g1"), order("e3"));
}

}  // namespace
}  // namespace qiyuan::dasanqi
