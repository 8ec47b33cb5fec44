#include <numeric>
#include <optional>

#include "eval/dasanqi/knowledge.h"
#include "eval/dasanqi/retrograde.h"
#include "eval/dasanqi/symmetry.h"
#include "gtest/gtest.h"

namespace qiyuan::dasanqi {
namespace {

Ending RandomEnding(int mover_stones, int waiter_stones, Rng& rng) {
  std::array<int, kPointCount> points;
  std::iota(points.begin(), points.end(), 0);
  rng.Shuffle(points);
  Ending ending = {};
  for (int stone = 0; stone < mover_stones + waiter_stones; ++stone) {
    (stone < mover_stones ? ending.mover : ending.waiter) |= 1U << points[stone];
  }
  return ending;
}

Position PositionWith(const Variant& variant, Ending ending, int quiet_plies = 0) {
  return {variant, {.stones = {ending.mover, ending.waiter}, .quiet_plies = quiet_plies}};
}

// The plies to the end, if that comes within `depth`.
std::optional<int> BruteForcePlies(const Position& position, int depth,
                                   const EndgameTables* at_horizon = nullptr) {
  if (position.ResultOnBoard().finished) return 0;
  if (depth == 0)
    return at_horizon != nullptr ? at_horizon->Plies(EndingOf(position)) : std::nullopt;
  Position::MoveList moves;
  position.GenerateMoves(moves);
  std::optional<int> win;
  std::optional<int> loss = 0;
  for (const Move move : moves) {
    Position child = position;
    child.Play(move);
    const std::optional<int> plies = BruteForcePlies(child, depth - 1, at_horizon);
    if (plies && *plies % 2 == 0) win = std::min(win.value_or(1000), *plies + 1);
    loss = plies && loss ? std::optional(std::max(*loss, *plies + 1)) : std::nullopt;
  }
  return win ? win : loss;
}

TEST(DasanqiTables, ImagesShareANumberThatLeadsBackToOneOfThem) {
  const EndingIndex index(4, 3);
  Rng rng(1);
  for (int trial = 0; trial < 500; ++trial) {
    const Ending ending = RandomEnding(4, 3, rng);
    const std::size_t number = index.NumberOf(ending);
    int matches = 0;
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      const Ending image = {ImageOf(ending.mover, symmetry), ImageOf(ending.waiter, symmetry)};
      ASSERT_EQ(index.NumberOf(image), number);
      matches += image == index.At(number);
    }
    ASSERT_GT(matches, 0);
  }
}

// Agreeing with the best of its successors everywhere is what makes a table right at any depth.
TEST(DasanqiTables, AgreeWithBruteForceAndWithTheirSuccessors) {
  const std::pair<Variant, int> builds[] = {
      {{}, 5},
      {{.grid = Grid(false), .stuck_passes = true}, 5},
      {{.min_stones = 3}, 6},
      {{.grid = Grid(false), .min_stones = 3, .mills_protect = true, .flying = true}, 6}};
  Rng rng(2);
  int drawn = 0;
  for (const auto& [variant, stones] : builds) {
    Retrograde retrograde(variant, stones);
    // It is stopped again and again, as in a quick game.
    while (!retrograde.Run([](std::uint64_t) { return true; }).ok()) continue;
    const EndgameTables tables = EndgameTables::Parse(retrograde.tables().Serialize()).value();
    int decided = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const int mover = variant.min_stones + rng.Below(stones - 2 * variant.min_stones + 1);
      const Ending ending = RandomEnding(mover, stones - mover, rng);
      const Position position = PositionWith(variant, ending);
      const std::optional<int> plies = tables.Plies(ending);
      ASSERT_EQ(plies, BruteForcePlies(position, 1, &tables));
      const int depth = variant.flying ? 2 : 3;
      ASSERT_EQ(plies <= depth ? plies : std::nullopt, BruteForcePlies(position, depth));
      ++(plies ? decided : drawn);
    }
    EXPECT_GT(decided, 10);
  }
  EXPECT_GT(drawn, 10);
}

TEST(DasanqiTables, AWinIsOnlyPresumedIfADrawMightComeFirst) {
  const Variant variant = {.min_stones = 3};
  Knowledge knowledge;
  const auto never = [](std::uint64_t) { return false; };
  ASSERT_TRUE(
      knowledge.LoadTables(Knowledge::BuildTables(Position(variant), 6, never).value()).ok());
  Rng rng(3);
  Ending ending = {};
  std::optional<Score> score;
  while (score != WinIn(5)) {
    ending = RandomEnding(3, 3, rng);
    knowledge.PrepareSearch(PositionWith(variant, ending));
    score = knowledge.Probe(PositionWith(variant, ending));
  }
  EXPECT_EQ(knowledge.Probe(PositionWith(variant, ending, 95)), WinIn(5));
  EXPECT_EQ(knowledge.Probe(PositionWith(variant, ending, 96)), kPresumedWin - 5);

  const Position root = PositionWith(variant, ending, 4);
  Path<Position> path;
  path.Push(root);
  EXPECT_EQ(knowledge.ForProofs(root, path).Probe(root), WinIn(5));
  path.Push(root);
  EXPECT_EQ(knowledge.ForProofs(root, path).Probe(root), kPresumedWin - 5);
}

}  // namespace
}  // namespace qiyuan::dasanqi
