#include "search/mcts/rollouts/race.h"

#include <vector>

#include "gmock/gmock.h"
#include "rules/common/rng.h"

namespace qiyuan {
namespace {

using ::testing::ElementsAre;

// Each world's luck is far larger than what the moves differ by. Returns the rounds played.
int RunRace(Race& race, const std::vector<float>& worths, int most_rounds) {
  Rng rng(1);
  int rounds = 0;
  for (; rounds < most_rounds && !race.IsDecided(); ++rounds) {
    const std::vector<int> moves = race.Running();
    const double luck = 100 * rng.Unit();
    std::vector<float> values(moves.size());
    for (std::size_t index = 0; index < moves.size(); ++index) {
      values[index] = static_cast<float>(luck + worths[moves[index]] + rng.Unit());
    }
    race.AddRound(moves, values);
  }
  return rounds;
}

TEST(Race, StartsWithTheActorsFavourites) {
  const std::vector<float> logits = {0, 3, -9, 1};
  EXPECT_THAT(Race(logits, 1, {.moves = 2}).Running(), ElementsAre(1, 3));
  EXPECT_THAT(Race(logits, 3, {.moves = 2}).Running(), ElementsAre(1, 3, 0));
}

TEST(Race, OverrulesAnActorThatIsSureAndWrong) {
  Race race(std::vector<float>{8, 7, 0, 6}, 1, {.noise = 3});
  EXPECT_LT(RunRace(race, {0, -0.3F, 0.2F, -0.3F}, 1000), 300);
  EXPECT_THAT(race.Running(), ElementsAre(2, 0));
}

TEST(Race, KeepsAsManyAsAreWanted) {
  Race race(std::vector<float>{0, 0, 0, 0, 0}, 3, {});
  EXPECT_EQ(RunRace(race, {1, 5, 3, 2, 4}, 50), 50);
  EXPECT_THAT(race.Running(), ElementsAre(1, 4, 2));
}

}  // namespace
}  // namespace qiyuan
